// A scratch project with the variants `ref` and `new`, which differ in $SIDE.
#pragma once

#include <string>

#include "support/sandbox.h"

namespace assay::testing {

class TwoSides : public Sandbox {
 protected:
  TwoSides() { suite(""); }

  void suite(const std::string& more) const {
    write("rules/suite.yaml",
          "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {SIDE: ref}}\n  new: {env: "
          "{SIDE: new}}\n" +
              more);
  }
  void rule(const std::string& text, const std::string& name = "b") const {
    write("rules/" + name + ".yaml", text);
  }

  nlohmann::json results(const std::string& arguments = "") const {
    const Outcome outcome = assay("run --json - " + arguments);
    EXPECT_NE(outcome.status, 2) << outcome.err;
    return outcome.json()["results"];
  }

  // In the order of the results, with blanks between them.
  std::string verdicts(const std::string& arguments = "") const {
    std::string all;
    for (const auto& result : results(arguments))
      all += (all.empty() ? "" : " ") + result["verdict"].get<std::string>();
    return all;
  }

  void save_baselines() const {
    ASSERT_EQ(shell("assay run; assay baseline accept --why first").status, 0);
  }
};

}  // namespace assay::testing
