// An editor that follows schema/ must take what assay takes, and object to a misspelled key.
#include "base/text.h"
#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class SchemaValidator : public TwoSides {
 protected:
  void SetUp() override {
    SKIP_UNLESS("/usr/bin/python3 -c 'import jsonschema, yaml'",
                "python3-jsonschema or python3-yaml is not installed");
  }

  std::string objections(const std::string& schema, const std::string& files) const {
    const Outcome outcome =
        shell("source=" + shell_quote(source_folder().string()) +
              R"(; /usr/bin/python3 "$source/tests/support/validate_schema.py" )"
              R"("$source/schema/)" +
              schema + ".schema.json\" " + files);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }
};

TEST_F(SchemaValidator, TakesTheBundledRules) {
  ASSERT_EQ(shell("cp -r " + shell_quote((source_folder() / "rules").string()) + " bundled").status,
            0);
  EXPECT_EQ(objections("suite", "bundled/suite.yaml"), "");
  EXPECT_EQ(objections("rule", "$(find bundled -name '*.yaml' ! -name suite.yaml)"), "");
}

TEST_F(SchemaValidator, TakesOneValueOrNoneWhereAssayDoes) {
  suite("slurm:\ndefaults:\n");
  int count = 0;
  for (const std::string key : {"env:", "expect:", "normalize:", "normalize: {drop: x}",
                                "link:", "audit: {accept: {id: a, why: b}}", "expect: {match: 1}"})
    rule("run: echo 1\n" + key + "\n", "b" + std::to_string(++count));
  ASSERT_EQ(assay("list").err, "");
  EXPECT_EQ(objections("suite", "rules/suite.yaml"), "");
  EXPECT_EQ(objections("rule", "rules/b*.yaml"), "");
}

TEST_F(SchemaValidator, ObjectsToAMisspelledKey) {
  rule("run: echo 1\nnormalize: [{dorp: x}]\n");
  EXPECT_THAT(objections("rule", "rules/b.yaml"), HasSubstr("dorp"));
}

}  // namespace
}  // namespace assay::testing
