#include "kernel/judge/output_checker.h"

#include <fmt/format.h>

#include "kernel/judge/elements.h"

namespace assay::kernel {
namespace {

std::string bounds_text(Dtype dtype, const TensorTolerance& tolerance) {
  const std::string allowed =
      tolerance.matched < 1 ? fmt::format(", and only {:g}% may", 100 - 100 * tolerance.matched)
                            : "";
  if (!is_float(dtype)) return "differ" + allowed;
  return fmt::format("are beyond abs {:g}, rel {:g}{}", tolerance.abs, tolerance.rel, allowed);
}

}  // namespace

std::optional<std::string> OutputChecker::check(const Call& call,
                                                const std::vector<Answer>& answers,
                                                const CallOutcome& outcome) {
  std::optional<std::string> description;
  for (size_t i = 0; i < answers.size(); ++i) {
    const Tensor& tensor = workload_.outputs[i];
    const auto& [expected, tolerance] = answers[i];
    const ElementComparison comparison = compare_elements(
        tensor.dtype, expected.view(), outcome.outputs[i], tolerance, outcome.poisons[i]);
    const bool is_part = call.compared[i].count < tensor.elements();
    const bool agrees =
        is_part && tolerance.matched < 1 ? !comparison.first_fatal : comparison.agrees(tolerance);
    if (call.scaling.empty() || !agrees) accumulate(figures_[i], comparison.figures);
    if (is_part) accumulate(stretches_[i], comparison.figures);
    if (description || agrees) continue;

    const uint64_t element = tolerance.matched < 1 && comparison.first_fatal
                                 ? *comparison.first_fatal
                                 : *comparison.first_failing;
    const uint64_t at = element * size_of(tensor.dtype);
    const char* const actual = outcome.outputs[i].data() + at;
    description = fmt::format("{} {}, expected {}; {} of {} compared {}",
                              tensor.element_name(call.compared[i].first + element),
                              is_poison(tensor.dtype, actual, outcome.poisons[i])
                                  ? "was left unwritten"
                                  : "is " + element_text(tensor.dtype, actual),
                              element_text(tensor.dtype, expected.view().data() + at),
                              comparison.figures.failing, comparison.figures.compared,
                              bounds_text(tensor.dtype, tolerance));
  }
  return description;
}

std::optional<std::string> OutputChecker::check_stretches(const TensorTolerance& tolerance) const {
  // Far more than chance adds to the share of a hundred stretches, were each all right or all
  // wrong.
  constexpr double kMargin = 0.2;
  for (size_t i = 0; i < stretches_.size(); ++i) {
    const Correctness& all = stretches_[i];
    const double allowed = (1 - tolerance.matched + kMargin) * static_cast<double>(all.compared);
    if (static_cast<double>(all.failing) <= allowed) continue;
    const Tensor& tensor = workload_.outputs[i];
    return fmt::format("in the timed calls, {} of {} compared in '{}' {}", all.failing,
                       all.compared, tensor.name, bounds_text(tensor.dtype, tolerance));
  }
  return std::nullopt;
}

}  // namespace assay::kernel
