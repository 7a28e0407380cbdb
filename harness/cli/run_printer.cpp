#include "cli/run_printer.h"

namespace assay {

RunListener RunPrinter::listener() {
  const auto started = [this](const Plan& plan, const Report& report) {
    std::vector<std::string> labels;
    for (const Benchmark& benchmark : plan.benchmarks) {
      for (const Mode& mode : benchmark.modes) {
        if (!mode.is_supporting) labels.push_back(label_of(benchmark.name, mode.name));
      }
    }
    view_.emplace(labels, report.candidates, console_.palette());
    console_.print(render_heading(report, console_.palette()));
  };
  const auto judged = [this](const std::vector<Result>& results) {
    const std::lock_guard lock(mutex_);
    if (view_) console_.print(view_->add(results));
  };
  return {started, judged, [this](const std::string& text) { console_.show_progress(text); },
          [this](const std::string& text) { console_.note(text); }};
}

void RunPrinter::finish(const Report& report) {
  console_.print(view_ ? view_->finish(report) : render_terminal(report, console_.palette()));
}

}  // namespace assay
