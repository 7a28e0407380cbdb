// The options of `assay kernel`, and the faults that are no solution's.
#include <bit>

#include "cli/kernel/project.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using KernelEval = KernelProject;

TEST_F(KernelEval, TheSkeletonScoresAndIsNeverOverwritten) {
  const Outcome outcome = evaluate();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("1  first +1/1"));
  EXPECT_EQ(results_["first"]["feedback"], "");
  EXPECT_EQ(shell("ls -A .assay/kernels").out, "");
  expect_refusal(assay("kernel new scale"), "already exists");
  expect_refusal(assay("kernel new ../up"), "cannot name a kernel");
}

TEST_F(KernelEval, TracesAreAppendedAndASeedRepeatsTheInputs) {
  solution("first", "LOOP out[0] = 0;");
  for (const char* seed : {"5", "5", "6"})
    evaluate(fmt::format("--traces traces.jsonl --seed {}", seed));
  const auto all = traces();
  ASSERT_EQ(all.size(), 3);
  const nlohmann::json& evaluation = all[0]["evaluation"];
  EXPECT_EQ(all[0]["workload"],
            nlohmann::json::parse(read("kernels/scale/workloads/smoke.jsonl"))["workload"]);
  EXPECT_EQ(evaluation["correctness"]["max_relative_error"], 1.0);
  EXPECT_TRUE(evaluation["performance"].is_null());
  EXPECT_NE(evaluation["environment"]["libs"]["compiler"], "");
  EXPECT_EQ(evaluation["log"], all[1]["evaluation"]["log"]);
  EXPECT_NE(evaluation["log"], all[2]["evaluation"]["log"]);
}

TEST_F(KernelEval, ChosenFlagsReachTheSolutionButNotTheReference) {
  write_source("reference.cpp", "LOOP\n#ifdef BROKEN\nout[1] = 9;\n#endif");
  evaluate("--solution - --cxx 'env g++' --cxx-flags '-O1 -DBROKEN' <kernels/scale/reference.cpp");
  expect_verdict("stdin", "INCORRECT_NUMERICAL", "out[1] is 9");
}

TEST_F(KernelEval, TheLauncherStartsTheWorkers) {
  solution("first", "if (getenv(\"LAUNCHED\")) LOOP", "#include <stdlib.h>");
  EXPECT_EQ(evaluate("--launcher 'echo queued; env LAUNCHED=1'").status, 0);
  expect_refusal(evaluate("--launcher 'echo no nodes; false'"), "no nodes");
  expect_refusal(evaluate("--launcher true"), "before any solution had run");
}

TEST_F(KernelEval, WithoutAGpuCudaIsListedAndDecidesNothing) {
  write("kernels/scale/solutions/device.cu", "not compiled");
  const std::string hide = "--launcher 'env CUDA_VISIBLE_DEVICES=' ";
  EXPECT_EQ(evaluate(hide + "--traces traces.jsonl").status, 0);
  EXPECT_TRUE(results_["device"]["correct"].is_null());
  EXPECT_THAT(results_["device"]["feedback"].get<std::string>(), HasSubstr("no GPU"));
  EXPECT_EQ(traces().size(), 1);
  expect_refusal(evaluate(hide + "--solution kernels/scale/solutions/device.cu"),
                 "no solution ran");
}

TEST_F(KernelEval, FloatsFromAFileChangeBetweenTimedCallsUnlessFixed) {
  const std::string header = R"({"t": {"dtype": "F32", "shape": [1], "data_offsets": [0, 4]}})";
  const auto length = std::bit_cast<std::array<char, 8>>(uint64_t{header.size()});
  write("kernels/scale/x.safetensors",
        std::string(length.data(), 8) + header + std::string("\0\0\0\x40", 4));
  edit("workloads/smoke.jsonl", "1000", "1");
  edit("workloads/smoke.jsonl", R"("random")",
       R"("safetensors", "path": "x.safetensors", "tensor_key": "t")");
  solution("knows", "out[0] = 5;");
  evaluate();
  expect_verdict("first", "PASSED");
  expect_verdict("knows", "INCORRECT_NUMERICAL", "in warm-up call");
  edit("definition.yaml", "x: {", "x: {fixed: true, ");
  evaluate();
  expect_verdict("knows", "PASSED", "no input changes");
  edit("workloads/smoke.jsonl", "x.safetensors", "y.safetensors");
  expect_refusal(evaluate(), "smoke.jsonl:1: y.safetensors: there is no such file");
}

TEST_F(KernelEval, SeveralOutputsOfOtherTypesAreEachCompared) {
  write("kernels/scale/definition.yaml", R"(name: scale
axes: {n: {type: var}}
inputs: {a: {shape: null, dtype: float64}, x: {shape: [n, 2], dtype: float16}}
outputs: {same: {shape: [n, 2], dtype: float16}, negative: {shape: [n, 2], dtype: bool}})");
  const std::string source = R"(#include <assay/kernel.h>
int assay_kernel(AssayCall* call) {
  const DLTensor x = call->inputs[1];
  auto* same = (int16_t*)call->output(call, 0, x.dtype, 2, x.shape)->data;
  auto* negative = (bool*)call->output(call, 1, {ASSAY_DL_BOOL, 8, 1}, 2, x.shape)->data;
  for (int i = 0; i < 2000; ++i) same[i] = ((int16_t*)x.data)[i];
  for (int i = 0; i < 2000; ++i) negative[i] = same[i] < 0;
  return *(double*)call->inputs[0].data != 2.5;
})";
  const std::string shorter = replace_all(source, "2000; ++i) negative", "1999; ++i) negative");
  write("kernels/scale/reference.cpp", source);
  write("kernels/scale/solutions/first.cpp", "\xef\xbb\xbf" + replace_all(source, "\n", "\r\n"));
  write("kernels/scale/solutions/short.cpp", shorter);
  evaluate();
  expect_verdict("first", "PASSED");
  expect_verdict("short", "INCORRECT_NUMERICAL", "negative[999, 1] was left unwritten");
  write("kernels/scale/reference.cpp", shorter);
  expect_refusal(evaluate(), "the reference disagrees with itself");
}

TEST_F(KernelEval, AFaultyReferenceBlamesNoSolution) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"nonsense;", "the reference does not compile"},
      {"return 4;", "the reference failed with RUNTIME_ERROR: returned 4"},
      {"out[0] = 1;", "the reference leaves out[1] unwritten"},
      {"for (int i = 0; i < n; ++i) out[i] = __builtin_nanf(\"\");", "nothing but NaN"},
      {"for (int i = 0; i < n; ++i) out[i] = __builtin_inff();", "or infinities"},
      {"for (int i = 0; i < n; ++i) out[i] = 1e-8f * x[i];", "all zeros would pass"}};
  for (const auto& [body, message] : cases) {
    write_source("reference.cpp", body);
    expect_refusal(evaluate("--traces traces.jsonl"), message);
  }
  EXPECT_EQ(read("traces.jsonl"), "");
}

TEST_F(KernelEval, BadUsageAndNothingToCompareAreRefused) {
  expect_refusal(assay("kernel eval scael"), "did you mean 'scale'?");
  expect_refusal(assay("kernel eval --suite ful"), "did you mean 'full'?");
  expect_refusal(evaluate("--timeout 0"), "--timeout");
  expect_refusal(evaluate("--seed x"), "--seed");
  expect_refusal(evaluate("--solution missing.cpp"), "no such file");
  expect_refusal(evaluate("--cxx no-such-compiler"), "cannot be used");
  write("kernels/scale/workloads/more.json", "");
  expect_refusal(evaluate(), "more.json: a suite's name must end in .jsonl");
  shell("rm kernels/scale/workloads/more.json");
  edit("workloads/smoke.jsonl", "1000", "0");
  expect_refusal(evaluate(), "nothing would be compared");
  shell("rm kernels/scale/solutions/*");
  expect_refusal(evaluate(), "no solutions");
}

TEST_F(KernelEval, GivenSolutionsMustDifferInName) {
  for (const char* file : {"one/a.cpp", "one/b.cpp", "two/a.cpp"}) write_source(file, "LOOP");
  const std::string first =
      "--no-timing --solution kernels/scale/one/a.cpp --solution kernels/scale/";
  expect_refusal(evaluate(first + "two/a.cpp"), "would both be the solution 'a'");
  EXPECT_EQ(evaluate(first + "one/b.cpp").status, 0);
  EXPECT_THAT(results_, ::testing::ElementsAre(::testing::Key("a"), ::testing::Key("b")));
}

TEST_F(KernelEval, TheSkeletonsScalesCatchAClamp) {
  shell("rm -r kernels && assay kernel new scale");
  solution("first", "for (int i = 0; i < n; ++i) out[i] = a * (x[i] < 50 ? x[i] : 50);");
  evaluate();
  expect_verdict("first", "INCORRECT_NUMERICAL", "in a trial with x times 1000");
}

TEST_F(KernelEval, TheDefinitionsBuildReachesBothSidesAndItsFlopsGiveARate) {
  write("kernels/scale/headers/one.h", "#define ONE (TWO - 1)\n");
  edit("definition.yaml", "tolerance:",
       "build: {include: headers, flags: -DTWO=2, libs: [m, cublas]}\nflops: 3 * n\ntolerance:");
  for (const char* file : {"reference.cpp", "solutions/first.cpp"}) {
    write_source(file, "LOOP out[0] *= ONE;", "#include <one.h>");
  }
  EXPECT_THAT(evaluate().out, HasSubstr("GFLOP/s"));
  const nlohmann::json& workload = results_["first"]["workloads"][0];
  EXPECT_NEAR(workload["tflop_per_second"].get<double>() *
                  workload["performance"]["latency_ms"].get<double>(),
              3e-6, 1e-12);
}

TEST_F(KernelEval, TheBundledCpuSolutionsAreCorrect) {
  const Outcome outcome =
      shell(fmt::format("rm -r kernels && cp -r {} . && rm kernels/*/solutions/*.[cp][uy] && "
                        "assay kernel eval --suite smoke",
                        shell_quote((source_folder() / "kernels").string())));
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("4 correct"));
}

TEST_F(KernelEval, OnTheCpuTheReferenceTakesTurnsWithTheSolution) {
  for (const auto& [file, mark] : {std::pair("reference.cpp", 'r'), {"solutions/first.cpp", 's'}}) {
    write_source(file,
                 fmt::format("LOOP static int log = open(getenv(\"CALLS\"), O_WRONLY | O_APPEND);"
                             "return write(log, \"{}\", 1) != 1;",
                             mark),
                 "#include <fcntl.h>\n#include <stdlib.h>\n#include <unistd.h>");
  }
  write("calls", "");
  EXPECT_EQ(evaluate("--launcher \"env CALLS=$PWD/calls\"").status, 0);
  EXPECT_THAT(read("calls"), ::testing::MatchesRegex("r{4}s{3}(rs){110}"));
  EXPECT_GT(results_["first"]["noise"], 1);
}

TEST_F(KernelEval, AReferenceThatIsWrongNowAndThenBlamesNoSolution) {
  write_source("reference.cpp", "LOOP static int calls; if (++calls == 50) out[3] = 0;");
  expect_refusal(evaluate(), "the reference disagrees with itself");
}

TEST_F(KernelEval, AJudgeThatEndsOnceBlamesNoSolution) {
  solution("first", "if (!remove(getenv(\"ONCE\"))) kill(atoi(getenv(\"JUDGE\")), SIGKILL); LOOP",
           "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>");
  write("once", "");
  EXPECT_EQ(evaluate("--launcher \"exec env ONCE=$PWD/once \"'JUDGE=$$'").status, 0);
  EXPECT_FALSE(exists("once"));
}

TEST_F(KernelEval, AnOutputThatIgnoresTheInputsGivesNoScore) {
  for (const char* file : {"reference.cpp", "solutions/first.cpp"}) {
    write_source(file, "for (int i = 0; i < n; ++i) out[i] = x[i] < 50;");
  }
  expect_refusal(evaluate(), "the same 'out' for every input, so a constant would pass");
  EXPECT_TRUE(results_["first"]["correct"].is_null());
  EXPECT_EQ(results_["first"]["skipped_workloads"][0]["uuid"], "small");
}

TEST_F(KernelEval, NoFolderOfSourcesAndNoKernelIsPassedOverInSilence) {
  write("kernels/scale/solutions/second_try/fast.cpp", "");
  write("kernels/scale/solutions/include/deep/tile.h", "");
  shell("assay kernel new other && rm kernels/other/solutions/*");
  EXPECT_THAT(evaluate().out,
              HasSubstr("1 correct, 1 not run\n1 more kernel with no solution: other"));
  expect_not_run("second_try/", "it is a folder");
}

}  // namespace
}  // namespace assay::testing
