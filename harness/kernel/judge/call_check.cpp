#include "kernel/judge/call_check.h"

#include <fmt/format.h>

#include "kernel/judge/elements.h"

namespace assay::kernel {
namespace {

// One result of a solution's call, beside its answer.
struct CheckedResult {
  const Tensor& tensor;
  const Answer& answer;
  std::string_view actual;
  uint8_t poison;

  bool is_left_out() const {
    return tensor.may_be_left_out &&
           actual.find_first_not_of(static_cast<char>(poison)) == std::string_view::npos;
  }

  ElementComparison compared(const Bound& bound) const {
    return compare_elements(tensor.dtype, answer.bytes, actual, bound, poison);
  }

  std::string describe(uint64_t element) const {
    const uint64_t at = element * size_of(tensor.dtype);
    return fmt::format(
        "{} {}, expected {}", tensor.element_name(element),
        is_poison(tensor.dtype, &actual[at], poison)
            ? std::string(is_poison_a_result(tensor.dtype) ? "is nan or was left unwritten"
                                                           : "was left unwritten")
            : "is " + element_text(tensor.dtype, &actual[at]),
        element_text(tensor.dtype, &answer.bytes[at]));
  }
};

std::string bounds_text(Dtype dtype, const Bound& bound) {
  const std::string allowed =
      bound.matched < 1 ? fmt::format(", and only {:g}% may", 100 - 100 * bound.matched) : "";
  if (!is_float(dtype)) return "differ" + allowed;
  if (bound.typical > 0) {
    return fmt::format("are off by more than {:.2g} of their size, or of the typical {:.2g}",
                       bound.rel, bound.typical);
  }
  return fmt::format("are beyond abs {:g}, rel {:g}{}", bound.abs, bound.rel, allowed);
}

std::string describe_plainly(const CheckedResult& result, const ElementComparison& comparison) {
  const Bound& bound = result.answer.bound;
  if (!comparison.first_failing) {
    const double rms =
        std::sqrt(comparison.squares / static_cast<double>(comparison.figures.compared));
    return fmt::format("'{}' is off by {:.2g} of its size in the mean, and may be by {:.2g}",
                       result.tensor.name, rms, bound.rms);
  }
  const bool is_fatal = comparison.first_fatal && (bound.matched < 1 || result.answer.exact);
  return fmt::format(
      "{}; {} of {} compared {}",
      result.describe(is_fatal ? *comparison.first_fatal : *comparison.first_failing),
      comparison.figures.failing, comparison.figures.compared,
      bounds_text(result.tensor.dtype, bound));
}

std::string describe_measured(const CheckedResult& result, const ExactComparison& comparison) {
  const Bound& bound = result.answer.bound;
  const ErrorFloors& floors = result.answer.floors;
  const std::string element = result.describe(comparison.worst_element);
  if (bound.rms == 0) {
    return fmt::format("{}; {} of {} compared {}", element, comparison.failing,
                       result.tensor.values(), bounds_text(result.tensor.dtype, bound));
  }
  if (comparison.error.rms() > bound.rms) {
    return fmt::format("{}; {}, and may be {}", element,
                       describe_error_ratio(comparison.error.rms() / floors.rms()),
                       ratio_text(bound.rms / floors.rms()));
  }
  if (comparison.error.worst <= bound.rel)
    return element + "; that is far more than rounding moves it";
  return fmt::format("{}; there {} at its worst, and may be {}", element,
                     describe_error_ratio(comparison.error.worst / floors.worst()),
                     ratio_text(bound.rel / floors.worst()));
}

// Returns what is wrong with the result, if anything, and adds its figures to the check.
std::optional<std::string> fault_of(const CheckedResult& result, CallCheck& check) {
  Correctness& figures = check.figures.emplace_back();
  ErrorLevel& ratio = check.ratios.emplace_back();
  if (result.is_left_out()) return std::nullopt;
  const Answer& answer = result.answer;
  const ElementComparison plain = result.compared(answer.bound);
  figures = plain.figures;
  if (!answer.exact || plain.first_fatal)
    return plain.agrees(answer.bound) ? std::nullopt
                                      : std::optional(describe_plainly(result, plain));

  const ExactComparison exact = answer.exact->compare(result.actual, answer.bound);
  figures.failing = exact.failing;
  if (answer.bound.rms > 0) {
    const double most = 1e150;  // whose square is still finite
    ratio = {std::pow(std::min(exact.error.rms() / answer.floors.rms(), most), 2), 1};
  }
  return exact.agrees(answer.bound) ? std::nullopt
                                    : std::optional(describe_measured(result, exact));
}

}  // namespace

CallCheck check_call(const Workload& workload, const CallAnswers& answers,
                     const CallOutcome& outcome) {
  CallCheck check;
  const std::vector<Tensor> results = workload.results();
  for (size_t i = 0; i < results.size() && !answers.is_left_out; ++i) {
    const CheckedResult result = {results[i], answers.results[i],
                                  outcome.results[i].substr(0, answers.results[i].bytes.size()),
                                  outcome.poisons[i]};
    const std::optional<std::string> fault = fault_of(result, check);
    if (!fault) continue;
    const Bound hidden = {.abs = result.answer.only_warns_within};
    if (answers.is_final && hidden.abs > 0 && result.compared(hidden).agrees(hidden)) {
      check.warning = *fault + "; that is small beside the usual results";
    } else if (!check.wrong) {
      check.wrong = fault;
    }
  }
  return check;
}

bool passes_upstream(const Job& job, const Workload& workload, const CallAnswers& answers,
                     const CallOutcome& outcome) {
  // Only an in-place operator gives its mutated inputs as its results.
  const std::vector<Tensor> results =
      job.form == Form::kOperator ? workload.results() : workload.outputs;
  for (size_t i = 0; i < results.size(); ++i) {
    const CheckedResult result = {results[i], answers.results[i], outcome.results[i],
                                  outcome.poisons[i]};
    if (result.is_left_out()) continue;
    const ElementComparison comparison = result.compared(job.upstream);
    if (!comparison.agrees(job.upstream) ||
        (comparison.figures.non_finite > 0 && !job.upstream_passes_nan))
      return false;
  }
  return true;
}

}  // namespace assay::kernel
