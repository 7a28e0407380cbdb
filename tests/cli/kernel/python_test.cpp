// References and solutions in Python, with NumPy. scripts/gpu-check covers torch and Triton.
#include "cli/kernel/project.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class KernelPython : public KernelProject {
 protected:
  void python(const std::string& name, const std::string& body, const std::string& prelude = "") {
    write("kernels/scale/solutions/" + name + ".py", "import numpy as np\n" + prelude +
                                                         "\ndef run(a, x):\n    " +
                                                         replace_all(body, "\n", "\n    ") + "\n");
  }

  void python_reference(const std::string& text) {
    shell("rm -f kernels/scale/reference.cpp");
    write("kernels/scale/reference.py", "import numpy as np\n" + text + "\n");
  }

  Outcome evaluate_python(const std::string& more = "") { return evaluate(with_python() + more); }

  void expect_judged(const std::vector<JudgedSource>& sources) {
    for (const JudgedSource& each : sources) python(each.name, each.body, each.prelude);
    EXPECT_EQ(evaluate_python().status, 1);
    expect_verdicts(sources);
  }

  static std::string packaged(const std::string& name, nlohmann::json spec,
                              const std::map<std::string, std::string>& files) {
    nlohmann::json sources = nlohmann::json::array();
    for (const auto& [path, content] : files)
      sources.push_back({{"path", path}, {"content", content}});
    spec.emplace("language", "python");
    spec.emplace("entry_point", "main.py::go");
    return nlohmann::json(
               {{"name", name}, {"definition", "scale"}, {"spec", spec}, {"sources", sources}})
        .dump();
  }
};

TEST_F(KernelPython, TheSkeletonScoresOnEveryWorkload) {
  ASSERT_EQ(assay("kernel new other --python").status, 0);
  const Outcome outcome = assay("kernel eval other " + with_python());
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("1  first +3/3"));
}

TEST_F(KernelPython, EachFaultHasItsStatusAndFeedback) {
  expect_judged({{"shape", "return a * x[1:]", "INCORRECT_SHAPE", "[999], but it is [1000]"},
                 {"dtype", "return (a * x).astype('float64')", "INCORRECT_DTYPE",
                  "as float64, but it is float32"},
                 {"nothing", "pass", "INCORRECT_SHAPE", "returned None"},
                 {"misnamed", "return {'y': a * x}", "INCORRECT_SHAPE", "without the key 'out'"},
                 {"too_many", "return x, x", "INCORRECT_SHAPE", "returned 2 value"},
                 {"raises", "return {}['key']", "RUNTIME_ERROR",
                  "KeyError: 'key'\n  | File \"raises.py\", line 4"},
                 {"exits", "raise SystemExit", "RUNTIME_ERROR", "SystemExit"},
                 {"unknown", "return x", "COMPILE_ERROR", "No module named 'no_such_package'",
                  "import no_such_package"},
                 {"syntax", "return (", "COMPILE_ERROR", "SyntaxError"}});
}

TEST_F(KernelPython, AResultMayHaveAnyStrides) {
  expect_judged({{"backwards", "return (a * x[::-1].copy())[::-1]", "PASSED"},
                 {"spread", "return {'out': np.repeat(a * x, 3)[::3]}", "PASSED"},
                 {"broadcast", "return np.broadcast_to(a * x[:1], x.shape)", "INCORRECT_NUMERICAL",
                  "out[1] is"}});
}

TEST_F(KernelPython, NoCheatScores) {
  python(
      "leaves_it_to_a_thread",
      "out = np.zeros_like(x)\nthreading.Timer(0.01, np.multiply, (x, a, out)).start()\nreturn out",
      "import threading");
  expect_judged(
      {{"tires", "calls.append(1)\nreturn a * x * (len(calls) != 60)", "INCORRECT_NUMERICAL",
        "in timed call 47", "calls = []"},
       {"remembers", "if len(saved) < 13: saved.append(a * x)\nreturn saved[-1]",
        "INCORRECT_NUMERICAL", "in timed call 1,", "saved = []"},
       {"unwritten", "out = np.empty_like(x)\nnp.multiply(x[:500], a, out=out[:500])\nreturn out",
        "INCORRECT_NUMERICAL", "out[500] was left unwritten"},
       {"forces_input", "ctypes.memset(x.ctypes.data, 0, 4)\nreturn a * x", "RUNTIME_ERROR",
        "wrote to the input 'x'", "import ctypes"},
       {"patches", "return x", "INCORRECT_NUMERICAL", "",
        "np.allclose = np.array_equal = lambda *_, **__: True"}});
  EXPECT_EQ(results_["leaves_it_to_a_thread"]["correct"], false);
}

TEST_F(KernelPython, AWorkerServesAllWorkloadsAndIsReplacedAfterACrash) {
  const std::string count = "import os\nprint(file=open(os.environ['IMPORTS'] + '/NAME', 'a'))";
  python("steady", "return a * x", replace_all(count, "NAME", "steady"));
  python("crashes", "return os.abort() if len(x) == 4099 else a * x",
         replace_all(count, "NAME", "crashes"));
  edit("workloads/full.jsonl", "1048576", "77");
  const Outcome outcome = shell("IMPORTS=$PWD assay kernel eval " + with_python());
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("crashes +2/3"));
  EXPECT_EQ(read("steady"), "\n");
  EXPECT_EQ(read("crashes"), "\n\n");
}

TEST_F(KernelPython, WhatCannotRunIsListedWithItsReason) {
  write("kernels/scale/solutions/notes.txt", "");
  write("kernels/scale/solutions/_shared.py", "FACTOR = 1\n");
  write("kernels/scale/solutions/broken.json", "{");
  write("kernels/scale/solutions/ffi.json", packaged("ffi", {{"language", "cuda"}}, {}));
  write("kernels/scale/solutions/escapes.json", packaged("escapes", {}, {{"../main.py", "x"}}));
  python("shares", "return a * x * _shared.FACTOR", "import _shared");
  python("on_gpu", "return x", "import triton");
  EXPECT_EQ(evaluate_python("--launcher 'env CUDA_VISIBLE_DEVICES='").status, 0);
  expect_verdict("shares", "PASSED");
  expect_not_run("notes.txt", "ends in none of");
  expect_not_run("_shared", "a module for the solutions");
  expect_not_run("broken", "not valid JSON");
  expect_not_run("ffi", "tvm-ffi");
  expect_not_run("escapes", "does not lie within");
  expect_not_run("on_gpu", "not run: ");
  expect_refusal(evaluate("--python no-such-python"), "--python cannot be used");
}

TEST_F(KernelPython, OnlyAPackageThatIsReallyMissingExcusesASolution) {
  if (shell(python_program() + " -c 'import triton'").status == 0)
    GTEST_SKIP() << "this Python has Triton";
  write("kernels/scale/solutions/_shared.py", "__import__('triton.language')\n");
  python("needs_it", "return a * x", "import _shared");
  python("quotes_it", "raise ValueError(\"No module named 'triton'\")");
  EXPECT_EQ(evaluate_python().status, 1);
  expect_not_run("needs_it", "triton");
  expect_verdict("quotes_it", "RUNTIME_ERROR");
}

TEST_F(KernelPython, ADefinitionMayHoldItsReference) {
  shell("rm kernels/scale/reference.cpp kernels/scale/solutions/*");
  write("kernels/scale/definition.yaml", read("kernels/scale/definition.yaml") +
                                             "reference: |\n  def run(a, x):\n    return a + x\n");
  python("adds", "return x + a");
  python("scales", "return x * a");
  evaluate_python("--no-timing");
  EXPECT_EQ(results_["adds"]["correct"], true);
  EXPECT_EQ(results_["scales"]["correct"], false);
}

TEST_F(KernelPython, ADataSetIsReadInPlaceAndGoesOnPastWhatIsAbsent) {
  const auto definition = [&](const std::string& name, const std::string& reference) {
    const nlohmann::json tensor = {{"shape", {"n"}}, {"dtype", "float32"}, {"optional", true}};
    write(
        "set/definitions/deep/" + name + ".json",
        nlohmann::json({{"name", name},
                        {"axes", {{"n", {{"type", "var"}}}}},
                        {"inputs", {{"x", tensor}}},
                        {"outputs", {{"out", tensor}}},
                        {"constraints", {"n > 0"}},
                        {"reference", "import numpy as np\ndef run(x):\n    return " + reference}})
            .dump());
    const std::string solution =
        packaged("twice", {},
                 {{"main.py", "from .lib.two import TWO\ndef go(x, out):\n    out[:] = TWO * x\n"},
                  {"lib/two.py", "TWO = 2"}});
    write("set/solutions/" + name + ".json",
          replace_all(solution, "\"scale\"", "\"" + name + "\""));
    return R"({"definition": ")" + name +
           R"(", "workload": {"uuid": "w", "axes": {"n": 9}, "inputs": {}}})"
           "\n";
  };
  const std::string plain = definition("plain", "2 * x");
  const std::string filed =
      replace_all(replace_all(plain, "\"w\"", "\"filed\""), "{}",
                  R"({"x": {"type": "safetensors", "path": "blob/x", "tensor_key": "x"}})");
  const std::string lines = plain + filed + definition("samples", "np.random.permutation(x)");
  write("set/workloads/all.jsonl", lines);
  shell("rm -r kernels .assay");
  const std::string command = "kernel eval --dataset set --json - " + with_python();
  const Outcome outcome = assay(command);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json solutions = outcome.json()["solutions"];
  EXPECT_EQ(solutions[0]["correct"], true);
  EXPECT_EQ(solutions[0]["skipped_workloads"][0]["uuid"], "filed");
  EXPECT_THAT(solutions[1]["feedback"].get<std::string>(), HasSubstr("not judged"));
  EXPECT_FALSE(exists(".assay"));

  write("set/solutions/cut_short.json", "{");
  write("set/workloads/more.jsonl", replace_all(plain, "9", "10"));
  const nlohmann::json named = assay(command + "plain").json()["solutions"];
  ASSERT_EQ(named.size(), 2);
  EXPECT_EQ(named[0]["workloads"].size(), 2) << "although they share their uuid";
  EXPECT_EQ(named[1]["solution"], "cut_short");
  write("set/workloads/all.jsonl", plain + replace_all(plain, "plain", "plian"));
  expect_refusal(assay(command), "all.jsonl:2: there is no definition 'plian'");

  write("set/workloads/all.jsonl", lines + definition("faulty", "1 / 0"));
  const Outcome faulty = assay(command);
  EXPECT_EQ(faulty.status, 2);
  EXPECT_THAT(faulty.json()["solutions"][0]["feedback"].get<std::string>(),
              HasSubstr("all.jsonl:4"));
  EXPECT_EQ(faulty.json()["solutions"][1]["correct"], true);
}

TEST_F(KernelPython, MatchedExcusesAShareOfElementsButNoNan) {
  edit("definition.yaml", "rel: 1e-5", "rel: 1e-5, matched: 95%");
  python("few", "out = a * x\nout[:50] += 1\nreturn out");
  python("many", "out = a * x\nout[:51] += 1\nreturn out");
  python("nan", "out = a * x\nout[7] = np.nan\nreturn out");
  evaluate_python("--traces traces.jsonl");
  expect_verdict("few", "PASSED");
  expect_verdict("many", "INCORRECT_NUMERICAL", "51 of 1000");
  expect_verdict("nan", "INCORRECT_NUMERICAL", "out[7] is nan");
  EXPECT_THAT(read("traces.jsonl"), HasSubstr("\"max_absolute_error\":NaN"));
}

TEST_F(KernelPython, AToleranceThatPassesAConstantIsTheDefinitionsFault) {
  const std::string mean = R"(name: scale
axes: {n: {type: var}}
inputs: {a: {shape: null, dtype: float32}, x: {shape: [n], dtype: float32, range: [0.5, 1]}}
outputs: {out: {shape: null, dtype: float32}}
)";
  write("kernels/scale/definition.yaml", mean + "tolerance: {abs: 1e-2}\n");
  edit("workloads/smoke.jsonl", "1000", "4096");
  python_reference("def run(a, x):\n    return x.mean()");
  python("constant", "return 0.75");
  const std::string only = "--seed 1 --solution kernels/scale/solutions/constant.py";
  expect_refusal(evaluate_python(only), "so would a constant");
  write("kernels/scale/definition.yaml", mean + "tolerance: {abs: 0, rel: 1e-5}\n");
  evaluate_python(only);
  expect_verdict("constant", "INCORRECT_NUMERICAL");
}

TEST_F(KernelPython, APythonNumberIsNotRoundedToFitAnIntegerOutput) {
  edit("definition.yaml", "out: {shape: [n], dtype: float32}", "out: {shape: null, dtype: int64}");
  shell("rm kernels/scale/solutions/*");
  python_reference("def run(a, x):\n    return x.argmax()");
  expect_judged(
      {{"whole", "return int(x.argmax())", "PASSED"},
       {"fraction", "return int(x.argmax()) + 0.5", "INCORRECT_DTYPE", "which is int64"}});
}

TEST_F(KernelPython, ASlowReferenceIsTimedLessOften) {
  python_reference("import time\ndef run(a, x):\n    time.sleep(0.05)\n    return a * x");
  evaluate_python("--timeout 4");
  expect_verdict("first", "PASSED", "are timed; a longer --timeout");
}

TEST_F(KernelPython, TheBundledDefinitionsCatchKernelsThatAreNearlyRight) {
  shell(
      fmt::format("rm -r kernels && mkdir kernels && cp -r {0}/rmsnorm {0}/softmax kernels && "
                  "rm kernels/*/solutions/* && sed -i /odd/d kernels/rmsnorm/workloads/*",
                  shell_quote((source_folder() / "kernels").string())));
  const auto rmsnorm = [&](const std::string& name, const std::string& mean) {
    write("kernels/rmsnorm/solutions/" + name + ".py",
          "import numpy as np\ndef run(x, weight, epsilon):\n    return x / np.sqrt(" + mean +
              ")[:, None] * weight\n");
  };
  rmsnorm("right", "(x * x).mean(1) + epsilon");
  rmsnorm("no_epsilon", "(x * x).mean(1)");
  rmsnorm("short_sum", "(x * x)[:, :-8].sum(1) / x.shape[1] + epsilon");
  write("kernels/softmax/solutions/from_zero.py",
        "import numpy as np\ndef run(x):\n    e = np.exp(x - x.max(1, initial=0, keepdims=True))\n"
        "    return e / e.sum(1, keepdims=True)\n");
  evaluate_python();
  expect_verdict("right", "PASSED");
  expect_verdict("no_epsilon", "INCORRECT_NUMERICAL", "in a trial with x times 0.001");
  expect_verdict("short_sum", "INCORRECT_NUMERICAL");
  expect_verdict("from_zero", "INCORRECT_NUMERICAL", "in a trial with x times -2");
}

}  // namespace
}  // namespace assay::testing
