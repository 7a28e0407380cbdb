// What tells two variants' variables apart, in pieces that can be moved one at a time.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/environment.h"
#include "bisect/search.h"

namespace assay::bisect {

// One difference: a flag within a variable, or a whole variable.
struct Piece {
  std::string variable;
  std::string label;  // "-D X", "without -D SAFE", "CC=clang"
};

class Differences {
 public:
  Differences(Environment reference, Environment candidate);

  // Compilers come first, since other pieces may need them.
  const std::vector<Piece>& pieces() const { return pieces_; }

  // The reference's variables with these pieces as the candidate has them. With all the pieces,
  // they are exactly the candidate's. Items past the last piece are ignored.
  Environment apply(const Subset& items) const;

 private:
  // A flag of either side, in an order that suits both.
  struct Slot {
    std::string text;
    std::optional<size_t> piece;  // none if both sides have it
    bool is_candidates = false;
  };

  void add_flags(const std::string& name);

  Environment reference_;
  Environment candidate_;
  std::vector<Piece> pieces_;
  std::map<std::string, std::vector<Slot>> slots_;  // of the variables that hold flags
};

}  // namespace assay::bisect
