#include "judge/signature/signature.h"

#include <gmock/gmock.h>

#include "model/signature.h"

namespace assay {
namespace {

const Particulars kApple = {"torture/apple", "nightly",
                            Secrets(Environment{{"KEY", "/keys/12345678"}})};

std::string of_build(const std::string& log, const std::string& ending = "exited with status 1") {
  return signature_of({"did not build: the command " + ending, log, Stage::kBuild}, {}, kApple);
}

TEST(Signature, OfACrashNamesThePlaceInTheCompiler) {
  const std::pair<const char*, const char*> cases[] = {
      {"a.c:1:1: error: unrecognizable insn:\nduring RTL pass: vregs\n"
       "a.c:9:1: internal compiler error: in extract_insn, at recog.cc:2791\n",
       "in extract_insn, at recog.cc"},
      {"a.c:3:1: internal compiler error: Segmentation fault\n0x8a3c10 "
       "crash_signal\n\t../toplev.cc:322\n"
       "0x7f1c2a45afcf ???\n0x9b0000 ao_ref_base(ao_ref*)\n0x9c0000 dse_classify(int)\n",
       "Segmentation fault in ao_ref_base"},
      {"during GIMPLE pass: vect\na.c:3:1: internal compiler error: verify_ssa failed\n",
       "verify_ssa failed during GIMPLE pass: vect"},
      {"f951: internal compiler error: gfc_trans_init(): Bad type\n", "gfc_trans_init(): Bad type"},
      {"g++: fatal error: Killed signal terminated program cc1plus\n",
       "Killed signal terminated program cc1plus"},
      {"collect2: fatal error: ld terminated with signal 11 [Segmentation fault]\n",
       "ld terminated with signal 11"},
      {"fatal error: error in backend: Cannot select: 0x55d0c8e1a2b0: i128 = mul t12, t7\n",
       "error in backend: Cannot select: <address>: i128 = mul t, t"},
      {"clang: /b/llvm/lib/IR/Value.cpp:494: void llvm::Value::doRAUW(): Assertion `New' failed.\n"
       "PLEASE submit a bug report to\n #0 0x0000564d llvm::sys::PrintStackTrace(int)\n",
       "Assertion `New' failed, at Value.cpp"},
      {"PLEASE submit a bug report\n #0 0x00005a SignalHandler(int)\n #1 0x00005b __restore_rt "
       "(/lib/x)\n"
       " #2 0x00005c llvm::SROA::run(llvm::Function&) (/bin/clang+0x12)\n",
       "in llvm::SROA::run"},
      {"PLEASE submit a bug report\n/lib/libLLVM.so(_ZN4llvm3sys17RunSignalHandlersEv+0xee)[0x7f]\n"
       "/lib/libLLVM.so(+0xea5b56)[0x7f]\n/lib/libLLVM.so(_ZN4llvm4SROA3runEv+0x31)[0x7f]\n",
       "in llvm::SROA::run"},
      {"nvcc error   : 'cicc' died due to signal 11 (Invalid memory reference)\n",
       "'cicc' died due to signal 11"},
      {"make[2]: *** [Makefile:3: apple.o] Segmentation fault (core dumped)\n",
       "Segmentation fault"},
      {"a.c, line 12: compiler error: tsize: dynarray\n", "tsize: dynarray"},
  };
  for (const auto& [log, place] : cases)
    EXPECT_EQ(of_build(log), std::string("compiler crash: ") + place);
  EXPECT_EQ(of_build("", "died of SIGSEGV"), "compiler crash: SIGSEGV");
}

TEST(Signature, OfAnotherFailedBuildIsItsFirstError) {
  const std::pair<const char*, const char*> cases[] = {
      {"[1/2] Building C object a.o\nFAILED: a.o\ncc -Werror -c a.c\na.c:1:1: warning: error: no\n"
       "\x1b[01m\x1b[Ka.c:4:2:\x1b[m\x1b[K \x1b[01;31m\x1b[Kerror: \x1b[m\x1b[K‘n’ undeclared "
       "(first use in "
       "this function); did you mean ‘m’?\nb.c:1:1: error: later\nninja: build stopped.\n",
       "'n' undeclared"},
      {"a.c:2:3: error: expected ';'\n  puts(\"x.c:1:1: internal compiler error: no\")\n  ^~~~\n",
       "expected ';'"},
      {"a.c:1:10: fatal error: apple.h: No such file or directory\n",
       "apple.h: No such file or directory"},
      {"gcc: error: sub/apple.c: No such file\n", "<case>: No such file"},
      {"cc1: error: nightly cannot open /tmp/x1/ccAb12Cd.s or /tmp/x1/y\n",
       "<variant> cannot open <tmp> or <path>"},
      {"cc1: error: bad licence /keys/12345678\n", "bad licence $KEY"},
      {"a.f90:3:4:\n\n    3 | use mesh\n      |    1\nFatal Error: Cannot open module file "
       "'mesh.mod' at (1)\n",
       "Cannot open module file 'mesh.mod' at (1)"},
      {"a.cu(7): error: identifier \"n\" is undefined\n", "identifier \"n\" is undefined"},
      {"nvlink error   : Undefined reference to '_Z1fv' in '/tmp/tmpxft_0001_a.o'\n",
       "Undefined reference to '_Z1fv'"},
      {"/usr/bin/ld: b.o:(.bss+0x0): multiple definition of `n'; a.o:(.bss+0x0): first defined "
       "here\n"
       "collect2: error: ld returned 1 exit status\n",
       "multiple definition of `n'"},
      {"ld.lld: error: undefined symbol: f(int)\n>>> referenced by a.c\n",
       "undefined symbol: f(int)"},
      {"/usr/bin/ld: cannot find -lmesh: No such file or directory\n", "cannot find -lmesh"},
      {"a.c, line 1: redeclaration of d\na.c, line 9: compiler error: too many errors\n",
       "redeclaration of d"},
      {"gen: gen.c:3: main: Assertion `n' failed.\nmake: *** No rule to make target 'x.h', needed "
       "by 'a.o'.\n",
       "No rule to make target 'x.h'"},
      {"/bin/bash: line 1: nvcc: command not found\n", "nvcc: command not found"},
      {"nothing that is known\n", "the command exited with status 1"},
  };
  for (const auto& [log, error] : cases)
    EXPECT_EQ(of_build(log), std::string("did not build: ") + error);
}

TEST(Signature, OfAFailedRunHasNothingOfItsCase) {
  const auto of_run = [](const Failure& failure) { return signature_of(failure, {}, kApple); };
  const std::string plain = of_run({"died of SIGABRT", "step 7\n"});
  const std::string asserted =
      of_run({"died of SIGABRT", "apple: apple.c:31: main: Assertion `n > 5' failed.\n"});
  EXPECT_EQ(plain, "the program died of SIGABRT");
  EXPECT_EQ(asserted, "the program said \"Assertion `n > 5' failed\" and died of SIGABRT");
  EXPECT_FALSE(holds_words(asserted, plain));
  EXPECT_EQ(of_run({"timed out after 5 s", "", Stage::kTimeout}), "the program timed out");
  EXPECT_EQ(of_run({"did not build: the command timed out after 5 s", "", Stage::kTimeout}),
            "did not build: the command timed out");
  const std::string cut =
      of_run({"died of SIGABRT", "Assertion `" + std::string(900, 'x') + "' failed\n"});
  EXPECT_THAT(
      cut, ::testing::AllOf(::testing::SizeIs(::testing::Le(200)), ::testing::EndsWith("SIGABRT")));
  EXPECT_NE(cut,
            of_run({"died of SIGABRT", "Assertion `" + std::string(900, 'x') + "y' failed\n"}));
  EXPECT_THAT(of_run({"died of SIGABRT",
                      "terminate called after throwing an instance of 'std::runtime_error'\n"
                      "  what():  disk full\n"}),
              ::testing::HasSubstr("'std::runtime_error': disk full"));
}

TEST(Signature, HoldsOnlyWholeWords) {
  EXPECT_TRUE(holds_words("in fold_binary, at fold.cc", "fold_binary"));
  EXPECT_TRUE(holds_words("status 13 and status 1", "status 1"));
  EXPECT_FALSE(holds_words("in fold_binary_loc, at fold.cc", "fold_binary"));
  EXPECT_FALSE(holds_words("exited with status 13", "status 1"));
}

}  // namespace
}  // namespace assay
