// Reads the results of runs whose status may be 2 as well.
#pragma once

#include <string>

#include "support/two_sides.h"

namespace assay::testing {

class Results : public TwoSides {
 protected:
  nlohmann::json all(const std::string& arguments = "") const {
    return assay("run --json - " + arguments).json()["results"];
  }
  nlohmann::json one(const std::string& arguments = "") const { return all(arguments).at(0); }

  // That field of each result, with blanks between them.
  std::string each(const std::string& field, const std::string& arguments = "") const {
    std::string words;
    for (const auto& result : all(arguments))
      words += (words.empty() ? "" : " ") + result[field].get<std::string>();
    return words;
  }

  static std::string warnings(const nlohmann::json& result) {
    std::string kinds;
    for (const auto& warning : result["warnings"])
      kinds += (kinds.empty() ? "" : " ") + warning["kind"].get<std::string>();
    return kinds;
  }

  void three_sides() const {
    write("rules/suite.yaml",
          "reference: ref\ncandidates: [new, last]\nvariants:\n  ref: {env: {SIDE: ref}}\n  new: "
          "{env: {SIDE: new}}\n  last: {env: {SIDE: last}}\n");
  }

  // What `cat $ASSAY_PROJECT/$SIDE` prints.
  void prints(const std::string& ref, const std::string& candidate) const {
    write("ref", ref);
    write("new", candidate);
  }
};

inline const std::string kPrint = "run: cat $ASSAY_PROJECT/$SIDE\n";

}  // namespace assay::testing
