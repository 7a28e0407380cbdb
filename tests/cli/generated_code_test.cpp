#include "support/sandbox.h"

namespace assay::testing {
namespace {

class GeneratedCode : public Sandbox {
 protected:
  int compare(const std::string& rule, const std::string& expected, const std::string& actual,
              const std::string& flags = "") const {
    write("rule.yaml", rule + "\n");
    write("a", expected);
    write("b", actual);
    return assay("compare --rule rule.yaml a b " + flags).status;
  }
};

TEST_F(GeneratedCode, NoBoundAndNoLaterMaskHidesASwap) {
  const std::string rule = R"(normalize: [{rename: '%\d+'}, {mask: '\d'}]
current: {policy: tolerance, abs: 9, integers: true, why: wide})";
  EXPECT_EQ(compare(rule, "%1 %2 sub %1 %2\n", "%70 %8 sub %70 %8\n"), 0);
  EXPECT_EQ(compare(rule, "%1 %2 sub %1 %2\n", "%70 %8 sub %8 %70\n"), 1);
}

TEST_F(GeneratedCode, StepsWorkInsideTheStringsOfJsonOnly) {
  const std::string rule = R"(normalize: [{rename: 'n\d'}, {drop_field: aside}])";
  const std::string expected = R"({"a": ["n1", "n2\nn1"], "aside": "n3", "n4": "n5"})";
  EXPECT_EQ(compare(rule, expected, R"({"n4": "n1", "aside": "n1", "a": ["n7", "n8\nn7"]})",
                    "--format json"),
            0);
  EXPECT_EQ(compare(rule, expected, R"({"n4": "n1", "a": ["n7", "n8\nn8"]})", "--format json"), 1);
  EXPECT_EQ(compare(rule, expected, R"({"n4": "n1", "a": ["n7", "n8\\nn7"]})", "--format json"), 1);
  EXPECT_EQ(compare(rule, expected, R"({"n6": "n1", "a": ["n7", "n8\nn7"]})", "--format json"), 1);
}

TEST_F(GeneratedCode, EachBlockHasASizeOfItsOwnWhichItsTitleDoesNotSet) {
  const auto log = [](const std::string& shift, const std::string& stress) {
    return "shifts at time 1.0\n1e-4\n" + shift + "\nstresses at time 1.0\n2000.0\n" + stress +
           "\n";
  };
  const std::string rule = "current: {policy: tolerance, why: sums, fields: [{scaled: 1e-3, ";
  EXPECT_EQ(compare(rule + "from: at time}]}", log("1e-9", "1.0"), log("5e-8", "2.5")), 0);
  EXPECT_EQ(compare(rule + "from: at time}]}", log("1e-9", "1.0"), log("5e-7", "1.0")), 1);
  EXPECT_EQ(
      compare(rule + "from: shifts, until: stresses}]}", log("1e-9", "1.0"), log("5e-8", "1.0")),
      0);
  EXPECT_EQ(
      compare(rule + "from: shifts, until: stresses}]}", log("1e-9", "1.0"), log("1e-9", "1.5")),
      1);
  EXPECT_EQ(compare(rule + "from: ^U, until: '^[A-Z]'}], rel: 0.5}", "U\n1.0\nU\n1.0\nS\n",
                    "U\n1.0\nU\n1.3\nS\n"),
            1);
  EXPECT_EQ(compare(rule + "from: shifts, until: never}]}", log("1e-9", "1.0"), log("5e-8", "1.0")),
            1);
}

}  // namespace
}  // namespace assay::testing
