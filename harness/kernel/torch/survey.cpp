#include "kernel/torch/survey.h"

#include <algorithm>
#include <deque>

#include "base/json.h"
#include "base/parallel.h"
#include "base/text.h"
#include "os/files.h"
#include "os/host.h"

namespace assay::kernel {
namespace {

Tensor surveyed_tensor(const Json& json) {
  const std::string type = json["dtype"];
  const auto dtype = from_name<Dtype>(type);
  if (!dtype) fail("a tensor is of the type {}", type);
  Tensor tensor = {one_line(json["name"].get<std::string>()), *dtype, json["shape"].get<Shape>()};
  if (tensor.shape.size() > kMostDimensions)
    fail("a tensor has over {} dimensions", kMostDimensions);
  return tensor;
}

Input surveyed_input(const Json& json) {
  Input input = {.tensor = surveyed_tensor(json),
                 .on_host = json.value("on_host", false),
                 .origin = from_name<Origin>(json["origin"].get<std::string>()).value(),
                 .path = json.value("path", ""),
                 .file_offset = json.value("offset", uint64_t{0}),
                 .mutated = json["mutated"],
                 .is_made_hard = true};
  // BackendBench's floats. Its integers would be no valid indices.
  if (input.origin == Origin::kRandom) input.range = Range{0, 1};
  return input;
}

Workload surveyed_workload(const Json& sample, size_t unit) {
  Workload workload = {.uuid = sample["uuid"],
                       .axes = sample["label"],
                       .sample = sample["description"],
                       .unit = unit};
  for (const Json& input : sample["inputs"]) workload.inputs.push_back(surveyed_input(input));
  for (const Json& output : sample["outputs"]) workload.outputs.push_back(surveyed_tensor(output));
  if (std::max(workload.inputs.size(), workload.outputs.size()) > kMostTensors)
    fail("it has over {} tensors", kMostTensors);
  return workload;
}

void take_answer(const Json& answer, size_t unit, Task& task) {
  Definition& definition = task.kernel.definition;
  task.kernel.name = definition.name = answer.value("name", definition.name);
  definition.unjudged = one_line(answer.value("unjudged", ""), 400);
  for (const Json& refusal : answer.value("refusals", Json::array()))
    task.refusals.emplace_back(refusal["uuid"],
                               one_line(refusal["reason"].get<std::string>(), 300));
  for (const Json& sample : answer.value("samples", Json::array())) {
    try {
      task.workloads.push_back(surveyed_workload(sample, unit));
    } catch (const Error& error) {
      task.refusals.emplace_back(sample["uuid"], error.what());
    }
  }
  if (task.workloads.empty() && definition.unjudged.empty())
    definition.unjudged = task.refusals.front().second;
}

class Surveyor {
 public:
  Surveyor(Selection& selection, const EvaluationOptions& options, const Equipment& equipment,
           const JudgeClient& judges, const fs::path& folder)
      : selection_(selection),
        options_(options),
        equipment_(equipment),
        judges_(judges),
        folder_(folder) {}

  // Returns the mistakes of the trace.
  std::vector<std::string> survey(std::deque<size_t> units) const {
    std::vector<std::string> mistakes;
    while (!units.empty()) {
      const fs::path request = folder_ / ("survey-" + new_id());
      const fs::path answers = request.string() + ".jsonl";
      write_file(request, json_text(request_for(units)));
      constexpr double kImportSeconds = 120;
      const Captured run = judges_.run_there(
          {equipment_.python, "-B", support_folder() / "python/assay_survey.py", request, answers},
          kImportSeconds + selection_.timeout * static_cast<double>(units.size()));
      const std::string text = fs::exists(answers) ? read_file(answers, 1'000'000'000) : "";
      const std::vector<std::string_view> lines =
          split_lines(std::string_view(text).substr(0, text.rfind('\n') + 1));
      const std::string last_words = one_line(
          run.output.substr(run.output.size() - std::min<size_t>(run.output.size(), 300)), 400);
      if (lines.empty())
        fail("'{}' {} on importing torch: {}", equipment_.python, run.exit.description, last_words);
      mistakes = mistakes_in(Json::parse(lines[0]));
      for (size_t i = 1; i < lines.size(); ++i, units.pop_front())
        take_answer(Json::parse(lines[i]), units.front(), selection_.tasks[units.front()]);
      // An earlier unit may have brought it down, so one is blamed only when it came first.
      if (lines.size() > 1) continue;
      selection_.tasks[units.front()].kernel.definition.unjudged =
          fmt::format("the reference cannot run: Python {}: {}", run.exit.description, last_words);
      units.pop_front();
    }
    return mistakes;
  }

 private:
  Json request_for(const std::deque<size_t>& units) const {
    Json names = Json::array();
    for (const size_t unit : units) names.push_back({unit, selection_.tasks[unit].surveyed});
    const Machine& machine = equipment_.machine;
    return {{"units", names},
            {"are_problems", options_.problems.has_value()},
            {"on_gpu", !machine.gpu.empty() && machine.python.contains("torch_cuda")},
            {"dtypes", options_.dtypes},
            {"trace", or_null(selection_.trace)},
            {"seed", selection_.seed}};
  }

  std::vector<std::string> mistakes_in(const Json& first_line) const {
    std::vector<std::string> mistakes;
    for (const Json& mistake : first_line["mistakes"])
      mistakes.push_back(one_line(fmt::format("{}:{}: {}", *options_.inputs, mistake[0].get<int>(),
                                              mistake[1].get<std::string>()),
                                  400));
    return mistakes;
  }

  Selection& selection_;
  const EvaluationOptions& options_;
  const Equipment& equipment_;
  const JudgeClient& judges_;
  const fs::path& folder_;
};

}  // namespace

size_t room_for(const EvaluationOptions& options, const Machine& machine, size_t workers_each) {
  if (options.launcher) return 1;
  return std::max<size_t>(std::min(machine.most_workers, core_count()) / workers_each, 1);
}

void survey_units(Selection& selection, const EvaluationOptions& options,
                  const Equipment& equipment, const JudgeClient& judges, const fs::path& folder) {
  if (equipment.machine.python.empty())
    fail("Python cannot be used: {}; name one with --python", equipment.machine.why_no_python);
  if (!equipment.machine.python.contains("torch"))
    fail("{}; name another with --python", lacks_package("torch", equipment));
  // A problem or a trace may take most of the memory.
  constexpr size_t kUnitsForEach = 20;
  const size_t processes = options.problems || options.inputs
                               ? 1
                               : std::min(room_for(options, equipment.machine, 1),
                                          1 + selection.tasks.size() / kUnitsForEach);
  std::vector<std::deque<size_t>> shares(processes);
  for (size_t unit = 0; unit < selection.tasks.size(); ++unit) {
    if (!selection.tasks[unit].kernel.solutions.empty()) shares[unit % processes].push_back(unit);
  }
  const Surveyor surveyor(selection, options, equipment, judges, folder);
  parallel_for(processes, processes, [&](size_t i) {
    std::vector<std::string> mistakes = surveyor.survey(shares[i]);
    if (i == 0) selection.mistakes = std::move(mistakes);
  });
}

}  // namespace assay::kernel
