#include "kernel/judge/doubts.h"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/judge/elements.h"

namespace assay::kernel {
namespace {

bool is_constant(const Answers& answers, size_t output) {
  const std::string_view first = answers.outputs[0][output].bytes.view();
  for (size_t i = 1; i < answers.calls.size(); ++i) {
    if (answers.calls[i].whole && answers.outputs[i][output].bytes.view() != first) return false;
  }
  return !first.empty();
}

}  // namespace

std::optional<std::string> doubt_about(const Workload& workload, const Answers& answers,
                                       const std::vector<Correctness>& figures) {
  if (workload.output_bytes() == 0) return std::nullopt;
  if (std::ranges::none_of(workload.inputs, &Input::varies)) {
    return "no input changes between calls, so a remembered result would pass";
  }
  for (size_t i = 0; i < figures.size(); ++i) {
    const Tensor& output = workload.outputs[i];
    if (figures[i].compared > 0 && answers.largest[i] == 0) {
      return fmt::format("the reference gives only zeros{} for '{}', which takes no work",
                         figures[i].non_finite > 0 ? " and values that are not finite" : "",
                         output.name);
    }
    if (is_constant(answers, i)) {
      return fmt::format(
          "the reference gives the same '{}' for every input, so a constant would pass; try "
          "another 'range' for the inputs",
          output.name);
    }
    if (suggests_lower_precision(output.dtype, figures[i].max_abs, answers.largest[i])) {
      return fmt::format(
          "an error of {:.2g} in '{}', whose values reach {:.2g}, suggests a lower precision than "
          "{}; if that is not allowed, tighten 'tolerance'",
          figures[i].max_abs, output.name, answers.largest[i], name_of(output.dtype));
    }
  }
  return std::nullopt;
}

}  // namespace assay::kernel
