// Keeps what a rule took from the caller's environment out of the files that people pass around.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/environment.h"
#include "base/text.h"

namespace assay {

class Secrets {
 public:
  // A value of fewer than eight bytes is none: it would also be found where it stands by chance.
  explicit Secrets(const Environment& taken);
  Secrets() = default;

  bool empty() const { return by_size_.empty(); }

  std::set<std::string> names() const;

  struct Found {
    Span span;
    std::string_view name;
  };
  // In the order of the text. They do not overlap.
  std::vector<Found> find_in(std::string_view text) const;

  // With $NAME for each value, and for what is left of one where the text was cut, at a "…".
  std::string hidden(std::string_view text) const;

 private:
  std::vector<std::pair<std::string, std::string>> by_size_;  // names and values, the longest first
};

}  // namespace assay
