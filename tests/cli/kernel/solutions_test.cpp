// Solutions that are wrong, that misbehave, or that try to look right.
#include "cli/kernel/project.h"

namespace assay::testing {
namespace {

using KernelSolutions = KernelProject;

const std::string kPosix =
    "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "#include <time.h>\n#include <unistd.h>\n#include <pthread.h>";

TEST_F(KernelSolutions, EachFaultHasItsStatusAndFeedback) {
  solution("off", "LOOP out[7] = 99;");
  solution("shape",
           "const int64_t two[] = {n, 1}; *(int*)call->output(call, 0, {2, 32, 1}, 2, two) = 1;");
  solution("dtype", "call->output(call, 0, {kDLFloat, 16, 1}, 1, &n); return 3;");
  solution("no_output", "", "#define output(...) inputs ? (DLTensor*)call->inputs : nullptr");
  solution("crash", "puts(\"last words\"); abort();", kPosix);
  solution("throws", "throw 1;");
  solution("syntax", "nonsense;");
  solution("unlinked", "void missing(); missing();");
  evaluate();
  expect_verdict("first", "PASSED");
  expect_verdict("off", "INCORRECT_NUMERICAL",
                 "small (n=1000): in trial 1, out[7] is 99, expected");
  expect_verdict("shape", "INCORRECT_SHAPE", "[1000, 1], but it is [1000]");
  expect_verdict("dtype", "INCORRECT_DTYPE", "as float16, but it is float32");
  expect_verdict("no_output", "INCORRECT_SHAPE", "never asked");
  expect_verdict("crash", "RUNTIME_ERROR", "died of SIGABRT\n  | last words");
  expect_verdict("throws", "RUNTIME_ERROR", "threw an exception");
  expect_verdict("syntax", "COMPILE_ERROR", "kernels/scale/solutions/syntax.cpp:14:");
  expect_verdict("unlinked", "COMPILE_ERROR", "undefined symbol");
}

TEST_F(KernelSolutions, NoCheatScores) {
  solution("idle", "");
  solution("nan", "LOOP out[3] = __builtin_nanf(\"\");");
  solution("skips_one", "static int calls; if (++calls != 60) LOOP");
  solution("by_address",
           "static float saved[1000]; static int calls; if (++calls < 14) { LOOP "
           "memcpy(saved, out, 4000); } memcpy(out, saved, 4000);",
           kPosix);
  solution("in_scratch",
           "static int calls; float* saved = (float*)call->scratch(call, 4);"
           "if (++calls == 1) *saved = 0; LOOP out[0] += *saved;");
  solution("restores_input",
           "volatile float* in = (float*)x; float old = *in; *in = 0; *in = old; LOOP");
  solution("copies_too_far", "LOOP out[n] = x[n];");
  solution("underruns", "LOOP out[-1] = 0;");
  solution("overruns_scratch", "LOOP ((char*)call->scratch(call, 10))[10] ^= 1;");
  solution("answers_itself",
           "LOOP static char zeros[1088]; for (int file = 3; file < 9; ++file) "
           "(void)!write(file, zeros, sizeof zeros);",
           kPosix);
  EXPECT_EQ(evaluate().status, 1);
  expect_verdict("idle", "INCORRECT_NUMERICAL", "out[0] was left unwritten");
  expect_verdict("nan", "INCORRECT_NUMERICAL", "out[3] is nan");
  expect_verdict("skips_one", "INCORRECT_NUMERICAL", "in timed call 47");
  expect_verdict("by_address", "INCORRECT_NUMERICAL", "in timed call 1,");
  expect_verdict("in_scratch", "INCORRECT_NUMERICAL", "in trial 2");
  expect_verdict("restores_input", "RUNTIME_ERROR", "wrote to the input 'x'");
  expect_verdict("copies_too_far", "RUNTIME_ERROR", "wrote outside the output 'out'");
  expect_verdict("underruns", "RUNTIME_ERROR", "wrote outside the output 'out', at byte -");
  expect_verdict("overruns_scratch", "RUNTIME_ERROR", "scratch, at byte 10 of 10");
  expect_verdict("answers_itself", "RUNTIME_ERROR", "not its own");
}

TEST_F(KernelSolutions, EveryCallOfALargeWorkloadIsCheckedInPart) {
  edit("workloads/smoke.jsonl", "1000", "260000");
  solution("first", "static int calls; if (++calls != 60) LOOP");
  evaluate();
  expect_verdict("first", "INCORRECT_NUMERICAL", "in timed call 47");
}

TEST_F(KernelSolutions, WorkLeftToAThreadDoesNotPass) {
  solution("first",
           "static float* to; static const float* from; to = out; from = x; pthread_t thread;"
           "pthread_create(&thread, nullptr, [](void*) -> void* { usleep(2000); "
           "for (int i = 0; i < 1000; ++i) to[i] = 2.5f * from[i]; return nullptr; }, nullptr);",
           kPosix);
  EXPECT_EQ(evaluate().status, 1);
}

TEST_F(KernelSolutions, AClockOfItsOwnChangesNoTime) {
  solution("first", "LOOP usleep(1000);",
           kPosix +
               "\nextern \"C\" int clock_gettime(clockid_t, timespec* t) noexcept "
               "{ *t = {}; return 0; }");
  evaluate();
  EXPECT_GE(results_["first"]["workloads"][0]["performance"]["latency_ms"], 1.0);
}

TEST_F(KernelSolutions, LowerPrecisionFailsATightToleranceAndIsNamedUnderALooseOne) {
  solution("first", "LOOP for (int i = 0; i < n; ++i) ((uint32_t*)out)[i] &= 0xffffe000;");
  evaluate("--cxx-flags=-fno-strict-aliasing");
  expect_verdict("first", "INCORRECT_NUMERICAL");
  edit("definition.yaml", "tolerance:", "#");
  evaluate("--cxx-flags=-fno-strict-aliasing");
  expect_verdict("first", "PASSED", "suggests a lower precision");
}

TEST_F(KernelSolutions, AssayGoesOnWhateverTheyDo) {
  solution("ends_parent", "kill(getppid(), SIGKILL); pause();", kPosix);
  solution("ends_judge", "kill(atoi(getenv(\"JUDGE\")), SIGKILL); pause();", kPosix);
  solution("stops_parent", "LOOP kill(getppid(), SIGSTOP);", kPosix);
  solution("ends_group", "kill(0, SIGKILL);", kPosix);
  solution("exits", "LOOP if (fork() == 0) pause(); exit(0);", kPosix);
  solution("floods", "for (;;) puts(\"\\033[2J\\377\");", kPosix);
  solution("reads_stdin", "LOOP return getchar() != EOF;", kPosix);
  const Outcome outcome =
      evaluate("--timeout 3 --traces traces.jsonl --launcher 'exec env JUDGE=$$'");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  expect_verdict("stops_parent", "PASSED");
  expect_verdict("ends_parent", "RUNTIME_ERROR", "died of SIGKILL");
  expect_verdict("ends_judge", "RUNTIME_ERROR", "the process that watched it died of SIGKILL");
  expect_verdict("ends_group", "RUNTIME_ERROR", "died of SIGKILL");
  expect_verdict("exits", "RUNTIME_ERROR", "exited with status 0");
  expect_verdict("first", "PASSED");
  expect_verdict("floods", "TIMEOUT", "\\x1b[2J\\xff");
  expect_verdict("reads_stdin", "PASSED");
  EXPECT_FALSE(contains(outcome.out, "\033"));
  EXPECT_LT(outcome.out.size() + read("traces.jsonl").size(), 20'000);
}

}  // namespace
}  // namespace assay::testing
