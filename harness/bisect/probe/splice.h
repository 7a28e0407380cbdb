// One source as both sides compile it, from which an object with any choice of their functions can
// be made.
#pragma once

#include <optional>

#include "bisect/compiler/assembly.h"
#include "bisect/probe/mixture.h"

namespace assay::bisect {

class Splice {
 public:
  // Throws Unanswered if a side's code cannot be taken apart.
  Splice(Prober& prober, const BuildUnit& unit, bool inlines);

  // The symbols of the functions that both sides define.
  Words functions() const;

  // Makes an object with those functions from the reference, and the data and all other functions
  // from the candidate. Returns nothing if they cannot be joined.
  std::optional<fs::path> object_with(const Symbols& from_reference) const;

 private:
  struct Half {
    ExposedCode symbols;
    fs::path object;
  };

  Half take_apart(const BuiltSide& side, const Record& record, bool inlines) const;
  bool run(const Words& words) const;
  std::string list_file(const Words& lines) const;
  std::string unique_name(const std::string& symbol) const;

  Prober& prober_;
  Record record_;  // the candidate's
  Half reference_;
  Half candidate_;
};

}  // namespace assay::bisect
