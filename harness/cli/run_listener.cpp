#include "cli/run_listener.h"

namespace assay {

RunListener RunPrinter::listener() {
  const auto started = [this](const Plan& plan, const Report& report) {
    std::vector<std::string> labels;
    for (const Benchmark& benchmark : plan.benchmarks) {
      for (const Mode& mode : benchmark.modes)
        labels.push_back(label_of(benchmark.name, mode.name));
    }
    columns_ = columns_for(labels, report.candidates);
    console_.print(render_heading(report, console_.palette()));
  };
  const auto judged = [this](const std::vector<Result>& results) {
    std::string text;
    for (const Result& result : results)
      text += render_result(result, columns_, console_.palette());
    console_.print(text);
  };
  return {started, judged, [this](const std::string& text) { console_.show_progress(text); },
          [this](const std::string& text) { console_.note(text); }};
}

void RunPrinter::finish(const Report& report) {
  console_.print(render_summary(report, console_.palette()));
}

}  // namespace assay
