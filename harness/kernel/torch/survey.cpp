#include "kernel/torch/survey.h"

#include <algorithm>
#include <csignal>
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

WorkloadInput surveyed_input(const Json& json) {
  WorkloadInput input = {.tensor = surveyed_tensor(json),
                         .on_host = json.value("on_host", false),
                         .origin = from_name<Origin>(json["origin"].get<std::string>()).value(),
                         .path = json.value("path", ""),
                         .file_offset = json.value("offset", uint64_t{0}),
                         .mutated = json["mutated"],
                         .always_gets_hard_trials = true};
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

// Fills a unit's task from the line that assay_survey.py wrote for it.
void take_answer(const Json& answer, size_t unit, Task& task) {
  Definition& definition = task.kernel.definition;
  task.kernel.name = definition.name = answer.value("name", definition.name);
  definition.unjudged = one_line(answer.value("unjudged", ""), 400);
  for (const Json& refusal : answer.value("refusals", Json::array()))
    task.refusals.push_back(
        {refusal["uuid"].get<std::string>(), one_line(refusal["reason"].get<std::string>(), 300)});
  for (const Json& sample : answer.value("samples", Json::array())) {
    try {
      task.workloads.push_back(surveyed_workload(sample, unit));
    } catch (const Error& error) {
      task.refusals.push_back({sample["uuid"].get<std::string>(), error.what()});
    }
  }
  if (!definition.unjudged.empty()) return;
  if (task.workloads.empty()) {
    definition.unjudged = task.refusals.front().reason;
  } else if (std::ranges::none_of(task.workloads,
                                  [](const Workload& one) { return one.result_bytes() > 0; })) {
    definition.unjudged = "it gives no values, so nothing would be compared";
  }
}

constexpr double kImportSeconds = 120;
constexpr size_t kMostFatalSamples = 3;  // of one unit; each costs a new start

// assay_survey.py sets an alarm for each step, so SIGALRM means that a step took too long.
std::string ending_of(const Exit& exit) {
  const bool hung = exit.kind == Exit::Kind::kSignalled && exit.code == SIGALRM;
  return hung ? "timed out" : exit.description;
}

class Surveyor {
 public:
  Surveyor(Selection& selection, const EvaluationOptions& options, const Toolset& toolset,
           const JudgeClient& judges, const fs::path& folder)
      : selection_(selection),
        options_(options),
        toolset_(toolset),
        judges_(judges),
        folder_(folder) {}

  // Runs assay_survey.py until every unit has an answer. When Python dies, it is started again
  // without the sample or the unit that was to blame. Returns the mistakes of the trace.
  std::vector<std::string> survey(std::deque<size_t> units) const {
    std::vector<std::string> mistakes;
    Json fatal_samples = Json::object();  // the causes, by unit and uuid
    while (!units.empty()) {
      const fs::path request = folder_ / ("survey-" + new_id());
      const fs::path answers = request.string() + ".jsonl";
      write_file(request, json_text(request_for(units, fatal_samples)));
      const Captured run = judges_.run_there(
          {toolset_.python, "-B", support_folder() / "python/assay_survey.py", request, answers},
          kImportSeconds + selection_.timeout * static_cast<double>(units.size()));
      const std::string text = fs::exists(answers) ? read_file(answers, 1'000'000'000) : "";
      const std::vector<std::string_view> lines =
          split_lines(std::string_view(text).substr(0, text.rfind('\n') + 1));
      const std::string last_words = one_line(
          run.output.substr(run.output.size() - std::min<size_t>(run.output.size(), 300)), 400);
      if (lines.empty())
        fail("'{}' {} on importing torch: {}", toolset_.python, run.exit.description, last_words);
      mistakes = mistakes_in(Json::parse(lines[0]));
      const size_t first = units.front();
      const std::string tried = take_answers(std::span(lines).subspan(1), units);
      if (units.empty()) break;
      Json& fatal = fatal_samples[std::to_string(units.front())];
      if (!tried.empty() && fatal.size() < kMostFatalSamples) {
        fatal[tried] = fmt::format("Python {} on it", ending_of(run.exit));
        continue;
      }
      // An earlier unit may have brought it down, so one is blamed only when it came first.
      if (units.front() != first) continue;
      selection_.tasks[units.front()].kernel.definition.unjudged =
          fmt::format("the reference cannot run: Python {}: {}", ending_of(run.exit), last_words);
      units.pop_front();
    }
    return mistakes;
  }

 private:
  // Removes the units that are answered. Returns the uuid of the last sample that was tried for the
  // next unit, if there is one.
  std::string take_answers(std::span<const std::string_view> lines,
                           std::deque<size_t>& units) const {
    std::string tried;
    for (const std::string_view line : lines) {
      const Json answer = Json::parse(line);
      tried = answer.value("trying", "");
      if (!tried.empty()) continue;
      take_answer(answer, units.front(), selection_.tasks[units.front()]);
      units.pop_front();
    }
    return tried;
  }

  Json request_for(const std::deque<size_t>& units, const Json& fatal_samples) const {
    Json names = Json::array();
    for (const size_t unit : units) names.push_back({unit, selection_.tasks[unit].unit_source});
    return {{"units", names},
            {"are_problems", options_.problems.has_value()},
            {"on_gpu", toolset_.machine.runs_torch_on_gpu()},
            {"fatal_samples", fatal_samples},
            {"timeout", selection_.timeout},
            {"unit_seconds", kImportSeconds + selection_.timeout},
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
  const Toolset& toolset_;
  const JudgeClient& judges_;
  const fs::path& folder_;
};

}  // namespace

size_t parallel_tasks_for(const EvaluationOptions& options, const Machine& machine,
                          size_t workers_each) {
  if (options.launcher) return 1;
  return std::max<size_t>(std::min(machine.most_workers, core_count()) / workers_each, 1);
}

void survey_units(Selection& selection, const EvaluationOptions& options, const Toolset& toolset,
                  const JudgeClient& judges, const fs::path& folder) {
  if (toolset.machine.python.empty()) fail("{}", lacks_python(toolset));
  if (!toolset.machine.python.contains("torch"))
    fail("{}; name another with --python", lacks_package("torch", toolset));
  // A problem or a trace may take most of the memory.
  constexpr size_t kUnitsForEach = 20;
  const size_t processes = options.problems || options.inputs
                               ? 1
                               : std::min(parallel_tasks_for(options, toolset.machine, 1),
                                          1 + selection.tasks.size() / kUnitsForEach);
  std::vector<std::deque<size_t>> shares(processes);
  for (size_t unit = 0; unit < selection.tasks.size(); ++unit) {
    if (!selection.tasks[unit].kernel.solutions.empty()) shares[unit % processes].push_back(unit);
  }
  const Surveyor surveyor(selection, options, toolset, judges, folder);
  parallel_for(processes, processes, [&](size_t i) {
    std::vector<std::string> mistakes = surveyor.survey(shares[i]);
    if (i == 0) selection.mistakes = std::move(mistakes);
  });
}

}  // namespace assay::kernel
