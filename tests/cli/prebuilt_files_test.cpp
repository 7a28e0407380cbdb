#include "cli/results.h"

namespace assay::testing {
namespace {

// Sources that a developer has built once in their tree, with the reference's flags.
class BuiltInItsTree : public Results {
 protected:
  std::string verdict_with(const std::string& makefile, const std::string& afterwards = "") const {
    write("rules/suite.yaml",
          "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {CFLAGS: -DBUG=0}}\n"
          "  new: {env: {CFLAGS: -DBUG=1}}\n");
    write("benchmarks/b/m.c",
          "#include <stdio.h>\ndouble k(void);\nint main(void) { printf(\"%g\\n\", k()); }\n"
          "int unused = BUG;\n");
    write("benchmarks/b/lib/k.c", "double k(void) { return 1.5 + BUG; }\n");
    write("benchmarks/b/Makefile", makefile);
    rule("build: make\nrun: ./p\n");
    EXPECT_EQ(shell("set -e; cd benchmarks/b; make CFLAGS=-DBUG=0; " + afterwards).status, 0);
    return each("verdict");
  }
};

const std::string kLink = "\t$(CC) $(CFLAGS) m.c lib/k.o -o p\n";
const std::string kCompile = "\t$(CC) $(CFLAGS) -c lib/k.c -o lib/k.o\n";

TEST_F(BuiltInItsTree, AnObjectWhoseRuleNamesNoSourceIsADoubt) {
  EXPECT_EQ(verdict_with("p: m.c lib/k.o\n" + kLink + "lib/%.o:\n" + kCompile), "unproven");
}

TEST_F(BuiltInItsTree, SoIsOneBehindAStamp) {
  EXPECT_EQ(verdict_with("p: m.c made\n" + kLink + "made: lib/k.c\n" + kCompile + "\ttouch made\n"),
            "unproven");
}

TEST_F(BuiltInItsTree, AssemblyThatACompilerWroteIsMadeAnew) {
  EXPECT_EQ(verdict_with("p: m.c k.s\n\t$(CC) $(CFLAGS) m.c k.s -o p\n"
                         "k.s: lib/k.c\n\t$(CC) $(CFLAGS) -S lib/k.c\n"),
            "mismatch");
}

TEST_F(BuiltInItsTree, AnArchiveIsKnownByItsMembers) {
  EXPECT_EQ(verdict_with("p: m.c k.a\n\t$(CC) $(CFLAGS) m.c k.a -o p\nk.a:\n" + kCompile +
                         "\tar rc k.a lib/k.o\n"),
            "unproven");
}

TEST_F(BuiltInItsTree, AProgramThatOutlivesAFailedCompileIsADoubt) {
  EXPECT_EQ(
      verdict_with("p: m.c\n\t-$(CC) $(subst -DBUG=1,-fno-such,$(CFLAGS)) m.c lib/k.c -o p\n"),
      "unproven");
}

TEST_F(BuiltInItsTree, AlsoIfTheBuildGoesOnToCopyIt) {
  EXPECT_EQ(verdict_with("p: m.c\n\t-$(CC) $(subst -DBUG=1,-fno-such,$(CFLAGS)) m.c lib/k.c -o p\n"
                         "\tcp p p.$(ASSAY_VARIANT)\n"),
            "unproven");
}

TEST_F(BuiltInItsTree, AnObjectThatTheBuildNeverReadsIsNone) {
  EXPECT_EQ(
      verdict_with(
          "p: m.c\n\t$(CC) $(CFLAGS) m.c lib/k.c -UBUG -DBUG=0 -o p && $(CC) $(CFLAGS) -c m.c\n",
          "cc -DBUG -c lib/k.c"),
      "no-baseline");
}

TEST_F(BuiltInItsTree, AnObjectWithoutASourceIsUsedAsItIs) {
  EXPECT_EQ(verdict_with("p: m.c lib/k.o\n" + kLink, "rm lib/k.c"), "no-baseline");
}

}  // namespace
}  // namespace assay::testing
