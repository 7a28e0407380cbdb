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

// Stored outputs keep the bytes that the commands wrote, so --rejudge needs the variables too.
class Secrets {
 public:
  // `taken` holds the variables to hide. A value of fewer than eight bytes is ignored, since it
  // would also be found where it stands by chance.
  explicit Secrets(const Environment& taken);
  Secrets() = default;

  bool empty() const { return by_size_.empty(); }

  std::set<std::string> names() const;

  struct Found {
    Span span;
    std::string_view name;
  };
  // Where the values occur, in the order of the text. The spans do not overlap.
  std::vector<Found> find_in(std::string_view text) const;

  // `text` with $NAME in place of each value, and of the part of a value that is left where the
  // text was cut at a "…".
  std::string hidden(std::string_view text) const;

 private:
  std::vector<std::pair<std::string, std::string>> by_size_;  // names and values, the longest first
};

}  // namespace assay
