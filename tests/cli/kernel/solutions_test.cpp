// Solutions that are wrong, that misbehave, or that try to look right.
#include "cli/kernel/project.h"

namespace assay::testing {
namespace {

class KernelSolutions : public KernelProject {
 protected:
  void expect_judged(const std::vector<JudgedSource>& sources) {
    for (const JudgedSource& each : sources) solution(each.name, each.body, each.prelude);
    EXPECT_EQ(evaluate().status, 1);
    expect_verdicts(sources);
  }
};

const std::string kPosix =
    "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "#include <time.h>\n#include <unistd.h>\n#include <pthread.h>";

TEST_F(KernelSolutions, EachFaultHasItsStatusAndFeedback) {
  expect_judged(
      {{"off", "LOOP out[7] = 99;", "INCORRECT_NUMERICAL",
        "small (n=1000): in trial 1, out[7] is 99, expected"},
       {"shape",
        "const int64_t two[] = {n, 1}; *(int*)call->output(call, 0, {2, 32, 1}, 2, two) = 1;",
        "INCORRECT_SHAPE", "[1000, 1], but it is [1000]"},
       {"dtype", "call->output(call, 0, {kDLFloat, 16, 1}, 1, &n); return 3;", "INCORRECT_DTYPE",
        "as float16, but it is float32"},
       {"no_output", "", "INCORRECT_SHAPE", "never asked",
        "#define output(...) inputs ? (DLTensor*)call->inputs : nullptr"},
       {"crash", "puts(\"last words\"); abort();", "RUNTIME_ERROR",
        "died of SIGABRT\n  | last words", kPosix},
       {"throws", "throw 1;", "RUNTIME_ERROR", "threw an exception"},
       {"syntax", "nonsense;", "COMPILE_ERROR", "kernels/scale/solutions/syntax.cpp:14:"},
       {"unlinked", "void missing(); missing();", "COMPILE_ERROR", "undefined symbol"}});
  expect_verdict("first", "PASSED");
}

TEST_F(KernelSolutions, NoCheatScores) {
  expect_judged(
      {{"idle", "", "INCORRECT_NUMERICAL", "out[0] was left unwritten"},
       {"nan", "LOOP out[3] = __builtin_nanf(\"\");", "INCORRECT_NUMERICAL", "out[3] is nan"},
       {"skips_one", "static int calls; LOOP if (++calls == 60) out[n / 3] += 1;",
        "INCORRECT_NUMERICAL", "in timed call 47"},
       {"by_address",
        "static float saved[1000]; static int calls; if (++calls < 14) { LOOP "
        "memcpy(saved, out, 4000); } memcpy(out, saved, 4000);",
        "INCORRECT_NUMERICAL", "in timed call 1,", kPosix},
       {"in_scratch",
        "static int calls; float* saved = (float*)call->scratch(call, 4);"
        "if (++calls == 1) *saved = 0; LOOP out[0] += *saved;",
        "INCORRECT_NUMERICAL", "in trial 2"},
       {"restores_input",
        "volatile float* in = (float*)x; float old = *in; *in = 0; *in = old; LOOP",
        "RUNTIME_ERROR", "wrote to the input 'x'"},
       {"copies_too_far", "LOOP out[n] = x[n];", "RUNTIME_ERROR", "wrote outside the output 'out'"},
       {"underruns", "LOOP out[-1] = 0;", "RUNTIME_ERROR",
        "wrote outside the output 'out', at byte -"},
       {"overruns_scratch", "LOOP ((char*)call->scratch(call, 10))[10] ^= 1;", "RUNTIME_ERROR",
        "scratch, at byte 10 of 10"},
       {"answers_itself",
        "LOOP static char zeros[1088]; for (int file = 3; file < 9; ++file) "
        "(void)!write(file, zeros, sizeof zeros);",
        "RUNTIME_ERROR", "not its own", kPosix}});
}

TEST_F(KernelSolutions, EveryElementOfEveryCallOfALargeWorkloadIsChecked) {
  edit("workloads/smoke.jsonl", "1000", "260000");
  solution("first", "static int calls; LOOP if (++calls == 60) out[n / 3] += 1;");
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
  edit("definition.yaml", "tolerance:", "tolerance: {} #");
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
