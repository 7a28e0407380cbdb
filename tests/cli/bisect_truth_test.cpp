// That bisect claims no more than it has shown, and that a reduced source is checked again.
#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

// Right at -O0 and wrong at -O2, as under a compiler's bug, and yet defined.
const std::string kFolded =
    "int printf(const char*, ...);\n"
    "static int known(int x) { return __builtin_constant_p(x); }\n"
    "int main(void) { printf(\"%d.5\\n\", known(3)); }\n";

class BisectTruth : public Sandbox {
 protected:
  void project(const std::string& reference, const std::string& candidate,
               const std::string& source) const {
    write("rules/suite.yaml", "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {" +
                                  reference + "}}\n  new: {env: {" + candidate + "}}\n");
    write("benchmarks/b/p.c", source);
    write("rules/b.yaml", "build: $CC $CFLAGS p.c -o p\nrun: ./p\n");
  }

  // A stand-in for C-Vise, which leaves that text.
  Outcome reduce_to(const std::string& text) const {
    write("reduced", text);
    write("bin/cvise", "#!/bin/sh\nfor last; do :; done\ncp \"$REDUCED\" \"$last\"\n");
    return shell(
        "chmod +x bin/cvise; rm -rf bug; REDUCED=$PWD/reduced PATH=$PWD/bin:$PATH "
        "assay bisect b --by file --bundle bug --reduce");
  }
};

TEST_F(BisectTruth, ACompilerThatDoesNotRepeatItselfGetsThatCauseAndNoFunction) {
  write("cc", "#!/bin/bash\nexec gcc -DN=$RANDOM$RANDOM \"$@\"\n");
  project("CC: gcc, CFLAGS: -DN=0", "CC: $ASSAY_PROJECT/cc, CFLAGS: ''",
          "#include <stdio.h>\nint main(void) { printf(\"%ld.5\\n\", (long)N); }\n");
  const auto found = shell("chmod +x cc; assay bisect b --by cause,function --json -").json();
  EXPECT_EQ(found["cause"], "nondeterministic-build") << found;
  EXPECT_THAT(found["skipped"].dump(), HasSubstr("only chance"));
}

TEST_F(BisectTruth, ACandidateThatVariesIsFlakyOnlyIfTheReferenceStaysTheSame) {
  project("SIDE: ref", "SIDE: new", "");
  // Each side counts its runs. The reference changes its answer in the run that `turn` names.
  write("rules/b.yaml", R"(run: |
  cd $ASSAY_PROJECT; echo >> $SIDE.runs; n=$(wc -l < $SIDE.runs)
  if [ $SIDE = new ] || [ $n = $(cat turn) ]; then echo $n.5; else echo 0.5; fi
)");
  write("turn", "0");
  auto found = assay("bisect b --by cause --json -").json();
  EXPECT_EQ(found["cause"], "flaky") << found;
  EXPECT_THAT(found["evidence"].dump(), HasSubstr("two runs of the candidate disagree"));

  found = shell("wc -l < ref.runs > turn; rm *.runs; assay bisect b --by cause --json -").json();
  EXPECT_FALSE(found.contains("cause")) << found;
  EXPECT_THAT(found["skipped"].dump(), HasSubstr("the reference disagrees with itself too"));
}

TEST_F(BisectTruth, AFlagThatShowsTheFaultOnlyOnceIsNotBlamed) {
  project("A: 1, B: 1", "A: 2, B: 2", "");
  // Only a probe has one variable from each side.
  write("rules/b.yaml", R"(run: |
  if [ $A = $B ] || mkdir $ASSAY_PROJECT/tried$A$B; then echo $B.5; else echo 1.5; fi
)");
  auto found = assay("bisect b --by flag --json -").json();
  EXPECT_FALSE(found.contains("flags")) << found;
  EXPECT_THAT(found["skipped"].dump(), HasSubstr("did not confirm what the search found"));
}

TEST_F(BisectTruth, TheSameExecutableIsNoFaultOfTheToolchain) {
  project("CC: gcc, CFLAGS: -O1, N: 1", "CC: gcc, CFLAGS: -O1, N: 2",
          "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { printf(\"%s.5\\n\", "
          "getenv(\"N\")); }\n");
  EXPECT_THAT(assay("bisect b --by cause,flag").out, HasSubstr("the same executables"));
}

TEST_F(BisectTruth, WhatOnlyTheCandidatesSanitizerSeesIsStillABugToReport) {
  write("cc", "#!/bin/sh\nexec gcc '-DLAST=4' \"$@\"\n");
  project("CC: gcc, CFLAGS: -DLAST=3", "CC: $ASSAY_PROJECT/cc, CFLAGS: ''",
          "#include <stdio.h>\nint a[4];\nint main(void) { int i; for (i = 0; i <= LAST; ++i) a[0] "
          "+= a[i]; "
          "printf(\"%d.5\\n\", i); }\n");
  const auto found = shell("chmod +x cc; assay bisect b --by cause --bundle bug --json -").json();
  EXPECT_THAT(found["evidence"].dump(), HasSubstr("its compiler may have caused it"));
  EXPECT_EQ(found["bundle"], "bug") << found;
}

TEST_F(BisectTruth, ACompilerWithoutSanitizersHasNotFoundNothing) {
  project("CC: tcc, CFLAGS: -DN=1", "CC: tcc, CFLAGS: -DN=2",
          "#include <stdio.h>\nint main(void) { printf(\"%d.5\\n\", N); }\n");
  EXPECT_THAT(assay("bisect b --by cause").out, HasSubstr("no sanitizer could check"));
}

TEST_F(BisectTruth, AReducedSourceIsKeptOnlyIfItIsStillDefined) {
  project("CC: gcc, CFLAGS: -O0 -w", "CC: gcc, CFLAGS: -O2 -w",
          "int unused(void) { return 1; }\n" + kFolded);
  const Outcome spoilt = reduce_to("int spoil(void) { int unset; return unset; }\n" + kFolded);
  EXPECT_THAT(spoilt.out + spoilt.err, HasSubstr("did not pass the test again"));
  EXPECT_THAT(shell("cat bug/p.i").out, HasSubstr("unused"));

  EXPECT_EQ(reduce_to(kFolded).status, 0);
  EXPECT_EQ(shell("cat bug/p.i").out, kFolded);
  EXPECT_THAT(shell("cat bug/p.i.orig").out, HasSubstr("unused"));
}

TEST_F(BisectTruth, UndefinedBehaviourGetsNoBundle) {
  project("CC: gcc, CFLAGS: -O0", "CC: gcc, CFLAGS: -O2",
          "#include <stdio.h>\n"
          "__attribute__((noipa)) int grows(int x) { int y = x + 1; return y > x; }\n"
          "int main(void) { printf(\"%d.5\\n\", grows(2147483647)); }\n");
  EXPECT_EQ(assay("bisect b --bundle bug --json -").json()["cause"], "undefined-behaviour");
  EXPECT_NE(shell("ls bug/*").status, 0);
}

}  // namespace
}  // namespace assay::testing
