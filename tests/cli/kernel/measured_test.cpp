// Definitions that state no tolerance: the measured one, hard inputs, and what gives no score.
#include "cli/kernel/project.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kWrong = "INCORRECT_NUMERICAL";

class KernelMeasured : public KernelProject {
 protected:
  void SetUp() override {}

  // The kernel `k`, with the axes r and c, and one workload.
  void define(const std::string& tensors, const std::string& reference, int rows = 40,
              int columns = 96) {
    write("kernels/k/definition.yaml",
          "name: k\naxes: {r: {type: var}, c: {type: var}}\n" + tensors + "\n");
    write("kernels/k/reference.py", source(reference));
    write("kernels/k/workloads/smoke.jsonl", workload("k", rows, columns));
  }

  void define_rows(const std::string& result, const std::string& reference,
                   const std::string& dtype = "float32") {
    define(fmt::format("inputs: {{x: {{shape: [r, c], dtype: {}}}}}\noutputs: {{y: {}}}", dtype,
                       result),
           reference);
  }

  static std::string workload(const std::string& name, int rows, int columns) {
    return fmt::format(
               R"({{"definition": "{}", "workload": {{"uuid": "w", "axes": {{"r": {}, "c": {}}}, "inputs": {{}}}}}})",
               name, rows, columns) +
           "\n";
  }

  static std::string source(const std::string& body) {
    return "import numpy as np\nf = np.float32\ndef run(x, *more):\n    " +
           replace_all(body, "\n", "\n    ") + "\n";
  }

  Outcome expect_judged(const std::vector<JudgedSource>& sources, const std::string& flags = "") {
    shell("rm -rf kernels/k/solutions");
    for (const JudgedSource& each : sources)
      write("kernels/k/solutions/" + each.name + ".py", source(each.body));
    Outcome outcome = evaluate(with_python() + flags);
    for (const JudgedSource& each : sources) {
      const nlohmann::json& result = results_[each.name];
      EXPECT_EQ(result["workloads"][0]["status"], each.status)
          << each.name << ": " << result["feedback"] << outcome.err;
      EXPECT_THAT(result["feedback"].dump(), HasSubstr(each.feedback)) << each.name;
    }
    return outcome;
  }

  const std::string same_shape_ = "{shape: [r, c], dtype: float32}";
};

TEST_F(KernelMeasured, ANormMayRoundItsOwnWayButMustBeRightOnHardInputs) {
  const std::string centre = "d = x - x.mean(1, keepdims=True)\n";
  const std::string norm = centre + "return d / np.sqrt((d * d).mean(1, keepdims=True) + f(1e-8))";
  define_rows(same_shape_, norm);
  const Outcome outcome = expect_judged(
      {{"reciprocal", centre + "return d * (1 / np.sqrt(d.var(1, keepdims=True) + f(1e-8)))",
        "PASSED"},
       {"half", replace_all(norm, "d * d", "(d * d).astype('float16').astype(f)"), kWrong,
        "in trial 1"},
       {"no_epsilon", replace_all(norm, " + f(1e-8)", ""), kWrong, "x times 0.001"},
       {"one_pass",
        replace_all(norm, "(d * d).mean(1, keepdims=True)",
                    "(x * x).mean(1, keepdims=True) - x.mean(1, keepdims=True) ** 2"),
        kWrong, "x plus 100"},
       {"one_element", replace_all(norm, "return", "y =") + "\ny[7, 9] += 1e-4\nreturn y", kWrong,
        "y[7, 9]"}});
  EXPECT_LT(results_["reciprocal"]["workloads"][0]["error_ratio"], 4);
  EXPECT_GT(results_["half"]["workloads"][0]["error_ratio"], 64);
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex(
                               "its error is [0-9.]+ times the reference's, and may be 32"));
}

TEST_F(KernelMeasured, OneElementThatIsFarOffIsToldByTheWorstError) {
  const std::string product = "y = x * f(0.1)\n";
  define("inputs: {x: " + same_shape_ + "}\noutputs: {y: " + same_shape_ + "}",
         product + "return y", 1000, 500);
  // Too little to show in the mean error of all elements.
  const Outcome outcome =
      expect_judged({{"spike", product + "y[7, 9] += f(1e-4) * np.sqrt((y * y).mean())\nreturn y",
                      kWrong, "y[7, 9]"}},
                    "--no-timing");
  EXPECT_THAT(
      outcome.out,
      ::testing::ContainsRegex(
          "there its error is [0-9.]+ times the reference's at its worst, and may be [0-9]+"));
}

TEST_F(KernelMeasured, AFloat64ResultIsSaidToHaveNoMeasuredTolerance) {
  define_rows("{shape: [r, c], dtype: float64}", "return x * 0.1", "float64");
  const Outcome outcome = expect_judged({{"divides", "return x / 10", "PASSED"}}, "--no-timing");
  EXPECT_THAT(outcome.out, HasSubstr("nothing is more exact than float64"));
}

TEST_F(KernelMeasured, AWeightDoesNotHideAMissingEpsilon) {
  const std::string norm =
      "v = x.astype(f)\nreturn (v / np.sqrt((v * v).mean(1, keepdims=True) + f(1e-8)) * "
      "more[0]).astype(x.dtype)";
  define(
      "inputs: {x: {shape: [r, c], dtype: float16}, w: {shape: [c], dtype: float16}}\noutputs: {y: "
      "{shape: [r, c], dtype: float16}}",
      norm);
  expect_judged({{"copy", norm, "PASSED"},
                 {"no_epsilon", replace_all(norm, " + f(1e-8)", ""), kWrong, "times 0.001"}},
                "--no-timing");
}

TEST_F(KernelMeasured, ALargeMaskHidesNothing) {
  const std::string masked = "return np.where(np.tri(40, 96, dtype=bool), x * f(0.125), f(-1e9))";
  define_rows(same_shape_, masked);
  expect_judged({{"copy", masked, "PASSED"},
                 {"high", replace_all(masked, "0.125", "0.126"), kWrong, "trial 1"}},
                "--no-timing");
}

TEST_F(KernelMeasured, ACountThatRoundingMovesMustStillBeClose) {
  define(
      "inputs: {x: {shape: [r, c], dtype: float16, range: [0, 1]}}\noutputs: {y: {shape: [], "
      "dtype: int64}}",
      "return (x > 0.5).sum()", 200, 500);
  expect_judged({{"copy", "return np.count_nonzero(x > 0.5)", "PASSED"},
                 {"skips_rows", "return (x[2:] > 0.5).sum()", kWrong}},
                "--no-timing");
}

TEST_F(KernelMeasured, ASmallUpdateAndAVeryNegativeProductAreTried) {
  const std::string two =
      "inputs: {x: {shape: [r, c], dtype: TYPE}, w: {shape: [r, c], dtype: TYPE}}\noutputs: {y: "
      "{shape: [r, c], dtype: TYPE}}";
  const std::string step = "return (x - more[0].astype(f) * 1e-4).astype(x.dtype)";
  define(replace_all(two, "TYPE", "float16"), step);
  expect_judged({{"copy", step, "PASSED"}, {"stays", "return x.copy()", kWrong, "x times 0.001"}},
                "--no-timing");
  const std::string softmax =
      "s = x * more[0] / 64\ne = np.exp(s - s.max(1, keepdims=True))\nreturn e / e.sum(1, "
      "keepdims=True)";
  define(replace_all(two, "TYPE", "float32"), softmax);
  expect_judged({{"copy", softmax, "PASSED"},
                 {"from_zero", replace_all(softmax, "max(1,", "max(1, initial=0,"), kWrong,
                  "the others minus 100"}},
                "--no-timing");
}

TEST_F(KernelMeasured, ALongSumMayGoInSequence) {
  define(
      "inputs: {x: {shape: [r, c], dtype: float32, range: [0, 1]}}\noutputs: {y: {shape: [r], "
      "dtype: float32}}",
      "return x.sum(1)", 12, 40'000);
  expect_judged({{"in_sequence", "return np.cumsum(x, 1)[:, -1]", "PASSED"},
                 {"drops_some", "return x[:, 8:].sum(1)", kWrong}},
                "--no-timing");
}

TEST_F(KernelMeasured, APoleOrAStepOfTheFunctionIsNoFaultAndHidesNone) {
  define_rows(same_shape_, "return np.tan(x * f(3))");
  expect_judged({{"exact", "return np.tan(x.astype(float) * 3).astype(f)", "PASSED"},
                 {"high", "return np.tan(x * f(3)) * f(1.02)", kWrong}});
  const std::string steps = "return np.floor(x * np.float16(4)) + x";
  define_rows("{shape: [r, c], dtype: float16}", steps, "float16");
  expect_judged({{"copy", steps, "PASSED"},
                 {"one_step_off", "y = np.floor(x * np.float16(4)) + x\ny[3, 5:9] += 1\nreturn y",
                  kWrong, "trial 1"}});
}

TEST_F(KernelMeasured, TiedIntegersAreNotJudgedAndTheOthersAre) {
  define(
      "inputs: {x: {shape: [r, c], dtype: float16, range: [1, 2]}}\noutputs: {y: {shape: [r, 4], "
      "dtype: int64}}",
      "return np.argsort(x, 1, kind='stable')[:, :4]", 64, 300);
  expect_judged(
      {{"last_of_ties", "return 299 - np.argsort(x[:, ::-1], 1, kind='stable')[:, :4]", "PASSED"},
       {"skips_column", "return 1 + np.argsort(x[:, 1:], 1, kind='stable')[:, :4]", kWrong}},
      "--no-timing");
}

TEST_F(KernelMeasured, AnErrorThatTheUsualResultsWouldHideOnlyWarns) {
  define_rows(same_shape_, "return np.expm1(np.minimum(x, 0))");
  expect_judged({{"subtracts", "return np.exp(np.minimum(x, 0)) - 1", "PASSED",
                  "small beside the usual results"}});
}

TEST_F(KernelMeasured, AHardTrialOnWhichTheReferenceRaisesOrDiesIsLeftOut) {
  define_rows(same_shape_,
              "assert abs(x).max() > 0.1\nif x.min() > 50: __import__('os').abort()\nreturn x * 3");
  expect_judged({{"adds", "return x + x + x if x.min() < 50 else x", "PASSED"},
                 {"clamps", "return x.clip(-60, 60) * 3", kWrong, "x times 100"}});
}

TEST_F(KernelMeasured, AReferenceThatComputesSomethingElseInFloat64LoosensNothing) {
  define_rows(same_shape_, "return x * x.itemsize");
  const Outcome outcome =
      expect_judged({{"copy", "return x * 4", "PASSED"}, {"high", "return x * f(4.01)", kWrong}});
  EXPECT_THAT(outcome.out,
              HasSubstr("not measured: in float64 the reference gives quite another 'y'"));
  EXPECT_TRUE(results_["copy"]["workloads"][0]["error_ratio"].is_null());
}

TEST_F(KernelMeasured, ThereIsNoScoreIfAFirstResultWouldPassEveryTrialAfterARecheck) {
  // Hard inputs change the result, but are left out, since float32 is far from float64 on them.
  define_rows(same_shape_,
              "hard = abs(x).max() > 20\nreturn 1 + x * f(2e-7) + hard * f(x.itemsize)");
  write("kernels/k/solutions/stale.py",
        source("return run.__dict__.setdefault('y', 1 + x * f(2e-7))"));
  const Outcome outcome = evaluate(with_python() + "--no-timing");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("the result for one input would pass for all the others"));
}

TEST_F(KernelMeasured, WithoutFloat64AHardTrialAllowsWhatItsInputsLastBitsDo) {
  const std::string centred = "return x - x.mean(1, keepdims=True)";
  define_rows(same_shape_, "assert x.dtype == f\n" + centred);
  expect_judged({{"in_sequence", "return x - np.cumsum(x, 1)[:, -1:] / f(96)", "PASSED"},
                 {"clamps", "x = x.clip(-50, 50)\n" + centred, kWrong}});
}

TEST_F(KernelMeasured, ComplexNumbersAreComparedInBothParts) {
  define_rows("{shape: [r, c], dtype: complex64}", "return x * x", "complex64");
  expect_judged({{"exact", "return (x.astype(complex) ** 2).astype(x.dtype)", "PASSED"},
                 {"conjugate", "return np.conj(x * x)", kWrong, "j, expected"}});
}

TEST_F(KernelMeasured, AKernelMayHaveNoResultButAMutatedInput) {
  define("inputs: {x: {shape: [r, c], dtype: float32, mutated: true}}\noutputs: {}", "x *= f(1.1)");
  expect_judged(
      {{"adds", "x += x * f(0.1)", "PASSED"}, {"returns", "return x * f(1.1)", kWrong, "x["}});
  write("asks.cpp",
        "#include <assay/kernel.h>\n"
        "int assay_kernel(AssayCall* call) { return !call->output(call, 0, {}, 0, nullptr); }");
  EXPECT_THAT(evaluate(with_python() + "--no-timing --solution asks.cpp").out,
              HasSubstr("asked for output 0, but there is none"));
}

TEST_F(KernelMeasured, AResultThatIsOftenTheSameByChanceStillScores) {
  define_rows("{shape: [], dtype: bool}", "return np.asarray(x[0, 0] > -0.3)");
  for (const char* seed : {"1", "2", "3", "4"}) {
    EXPECT_EQ(expect_judged({{"copy", "return np.asarray(x[0, 0] > -0.3)", "PASSED"}},
                            std::string("--no-timing --seed ") + seed)
                  .status,
              0);
  }
}

TEST_F(KernelMeasured, WithoutTimingThereIsNoScoreAndNoTrace) {
  define_rows(same_shape_, "return x * 3");
  const Outcome outcome =
      expect_judged({{"adds", "return x + x + x", "PASSED"}, {"two", "return x + x", kWrong}},
                    "--no-timing --html r.html --markdown r.md --junit r.xml");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(results_["adds"]["score"].is_null());
  EXPECT_EQ(results_["two"]["score"], 0);
  for (const char* file : {"r.html", "r.md", "r.xml"}) {
    EXPECT_THAT(read(file), ::testing::AllOf(HasSubstr("adds"), HasSubstr("times the reference"),
                                             ::testing::Not(HasSubstr("assay report"))))
        << file;
  }
  expect_refusal(evaluate("--no-timing --traces t.jsonl"), "--no-timing");
}

TEST_F(KernelMeasured, AModuleOfItsOwnThatImportsTritonIsSeenBeforehand) {
  define_rows(same_shape_, "return x * 3");
  write("kernels/k/solutions/_outer.py", "import _inner\n");
  write("kernels/k/solutions/_inner.py", "def later():\n    import triton\n");
  write("kernels/k/solutions/thin.py", "import _outer\n" + source("return x * 3"));
  evaluate(with_python());
  EXPECT_EQ(results_["thin"]["language"], "triton");
}

TEST_F(KernelMeasured, FlashInferBenchsOwnRulesGiveItsVerdict) {
  const auto judge = [&](const std::string& name, const std::string& op_type,
                         const std::string& body) {
    const nlohmann::json tensor = {{"shape", {"r", "c"}}, {"dtype", "float32"}};
    const nlohmann::ordered_json outputs = {{"a", tensor}, {"lse", tensor}};
    write("set/definitions/d.json",
          nlohmann::ordered_json({{"name", name},
                                  {"op_type", op_type},
                                  {"axes", {{"r", {{"type", "var"}}}, {"c", {{"type", "var"}}}}},
                                  {"inputs", {{"x", tensor}}},
                                  {"outputs", outputs},
                                  {"reference", source("return x * 2, x + 1")}})
              .dump());
    write("set/workloads/smoke.jsonl", workload(name, 50, 100));
    write("s.py", source(body));
    evaluate(with_python() + "--no-timing --dataset set --solution s.py");
    return results_["s"]["correct"].dump() + " " + results_["s"]["upstream_correct"].dump();
  };
  EXPECT_EQ(judge("plain", "a", "return x * f(2.01), x + 1"), "false true");
  // Within the sum of the two bounds, but not within either.
  EXPECT_EQ(judge("plain", "a", "return x * f(2.01) + np.sign(x) * f(0.009), x + 1"),
            "false false");
  const std::string one_row_off = "y = x * 2\ny[0] += 1\nreturn y, x + 1";
  EXPECT_EQ(judge("plain", "a", one_row_off), "false false");
  EXPECT_EQ(judge("plain", "moe", one_row_off), "false true");
  EXPECT_EQ(judge("plain", "a", "return x * 2"), "false false");
  EXPECT_EQ(judge("dsa_sparse_attention_h1", "a", "return x * 2"), "true true");
  EXPECT_EQ(judge("dsa_sparse_attention_h1", "a", "return x * 2, x"), "false false");
  EXPECT_EQ(judge("dsa_topk_indexer_h1", "a", "return x * 2, x + 1"), "null null");
}

}  // namespace
}  // namespace assay::testing
