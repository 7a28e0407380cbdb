// A project with the kernel `scale`, out = a * x, as `kernel new` writes it.
#pragma once

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <sstream>

#include "base/text.h"
#include "support/sandbox.h"

namespace assay::testing {

// A solution, and what it deserves.
struct JudgedSource {
  std::string name;
  std::string body;
  std::string status;
  std::string feedback;
  std::string prelude;
};

class KernelProject : public Sandbox {
 protected:
  static constexpr std::string_view kLoop = "for (int64_t i = 0; i < n; ++i) out[i] = a * x[i];";

  // Without its scales, so that the calls are 3 trials, 10 warm-ups and 100 timed ones.
  void SetUp() override {
    ASSERT_EQ(assay("kernel new scale").status, 0);
    edit("definition.yaml", ", scales: [1e-3, 1, 1e3]", "");
  }

  // Debian's, which is the one that sees the package python3-numpy.
  static std::string python_program() {
    const char* const chosen = std::getenv("ASSAY_TEST_PYTHON");  // NOLINT(concurrency-mt-unsafe)
    return shell_quote(chosen ? chosen : "/usr/bin/python3");
  }

  static std::string with_python() { return "--python " + python_program() + " "; }

  void edit(const std::string& file, std::string_view from, std::string_view to) const {
    const std::string text = read("kernels/scale/" + file);
    ASSERT_TRUE(contains(text, from)) << from;
    write("kernels/scale/" + file, replace_all(text, from, to));
  }

  // The skeleton with another body, in which LOOP stands for the right one.
  void write_source(const std::string& file, const std::string& body,
                    const std::string& prelude = "") {
    if (skeleton_.empty()) skeleton_ = read("kernels/scale/reference.cpp");
    write("kernels/scale/" + file,
          prelude + "\n" + replace_all(skeleton_, kLoop, replace_all(body, "LOOP", kLoop)));
  }

  void solution(const std::string& name, const std::string& body, const std::string& prelude = "") {
    write_source("solutions/" + name + ".cpp", body, prelude);
  }

  // On the smoke suite. Fills `results_`.
  Outcome evaluate(const std::string& arguments = "") {
    Outcome outcome = assay("kernel eval --suite smoke --json results.json " + arguments);
    if (!exists("results.json") || read("results.json").empty()) return outcome;
    const auto json = nlohmann::json::parse(read("results.json"));
    for (const auto& result : json["solutions"]) results_[result["solution"]] = result;
    return outcome;
  }

  void expect_verdict(const std::string& name, const std::string& status,
                      const std::string& feedback = "") {
    ASSERT_TRUE(results_.contains(name)) << name;
    const nlohmann::json& result = results_[name];
    EXPECT_EQ(result["workloads"][0]["status"], status) << name << ": " << result["feedback"];
    EXPECT_EQ(result["score"] > 0, status == "PASSED") << name;
    EXPECT_THAT(result["feedback"].get<std::string>(), ::testing::HasSubstr(feedback)) << name;
  }

  void expect_verdicts(const std::vector<JudgedSource>& sources) {
    for (const JudgedSource& each : sources) expect_verdict(each.name, each.status, each.feedback);
  }

  void expect_not_run(const std::string& name, const std::string& reason) {
    ASSERT_TRUE(results_.contains(name)) << name;
    EXPECT_TRUE(results_[name]["correct"].is_null()) << name;
    EXPECT_THAT(results_[name]["feedback"].get<std::string>(), ::testing::HasSubstr(reason));
  }

  static void expect_refusal(const Outcome& outcome, const std::string& message) {
    EXPECT_EQ(outcome.status, 2) << outcome.out;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(message));
  }

  std::vector<nlohmann::json> traces() const {
    std::vector<nlohmann::json> all;
    std::istringstream lines(read("traces.jsonl"));
    for (std::string line; std::getline(lines, line);) all.push_back(nlohmann::json::parse(line));
    return all;
  }

  std::map<std::string, nlohmann::json> results_;

 private:
  std::string skeleton_;
};

}  // namespace assay::testing
