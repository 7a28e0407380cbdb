#include "kernel/judge/sensitivity.h"

#include <algorithm>

namespace assay::kernel {
namespace {

using Trials = std::vector<const Answer*>;

std::string tolerance_text(const Bound& bound) {
  if (bound.typical > 0)
    return fmt::format("the tolerance that rounding calls for (rel {:.2g})", bound.rel);
  const std::string share =
      bound.matched < 1 ? fmt::format(", matched {:g}%", 100 * bound.matched) : "";
  return fmt::format("the tolerance (abs {}, rel {}{})", bound.abs, bound.rel, share);
}

// The advice that ends a message. There is none for a problem or an operator, which has no
// definition to change.
std::string remedy(const Workload& workload, const std::string& change) {
  return workload.sample.empty() ? "; " + change : "";
}

std::string remedy_for(const Workload& workload, const Bound& bound) {
  return remedy(workload,
                fmt::format("{} 'tolerance' in the definition, or give the inputs another 'range'",
                            bound.typical > 0 ? "state a" : "tighten"));
}

bool are_equal(const Trials& trials) {
  return std::ranges::all_of(trials,
                             [&](const Answer* one) { return one->bytes == trials[0]->bytes; });
}

// Whether each trial's result would pass for that of every other trial.
bool are_interchangeable(Dtype dtype, const Trials& trials) {
  for (const Answer* expected : trials) {
    // Comparing only the start nearly always shows that they differ, and is quick.
    const size_t start = expected->bound.matched < 1 ? 0 : 1 << 16;
    for (const Answer* actual : trials) {
      if (expected == actual) continue;
      const Bound& bound = expected->bound;
      if (compare_elements(dtype, expected->bytes.substr(0, start), actual->bytes.substr(0, start),
                           bound)
              .first_failing ||
          !compare_elements(dtype, expected->bytes, actual->bytes, bound).agrees(bound))
        return false;
    }
  }
  return true;
}

// Throws NoScore if the tolerance would pass zeros or a constant. Returns a warning if only the
// scaled and hard trials would fail a constant.
std::optional<std::string> check_tolerance(const Workload& workload, const Tensor& tensor,
                                           const Trials& usual, const Trials& all, double largest) {
  const Bound& bound = usual[0]->bound;
  if (largest > 0 && std::ranges::all_of(usual, [&](const Answer* one) {
        return zeros_agree(tensor.dtype, one->bytes, bound);
      })) {
    throw NoScore(fmt::format(
        "{} is so loose that all zeros would pass for '{}', whose values reach {:.3g}{}",
        tolerance_text(bound), tensor.name, largest, remedy_for(workload, bound)));
  }
  if (are_equal(usual) || !are_interchangeable(tensor.dtype, usual)) return std::nullopt;
  const std::string loose = fmt::format(
      "{} is so loose that the reference's '{}' for one input would pass for the others",
      tolerance_text(bound), tensor.name);
  if (are_interchangeable(tensor.dtype, all))
    throw NoScore(fmt::format("{}, and so would a constant{}", loose, remedy_for(workload, bound)));
  return loose + " of its scale, so a remembered result may pass";
}

// Returns a warning if most of an integer result changes when the inputs move, and so need not be
// equal. Throws NoScore if zeros would then pass.
std::optional<std::string> check_ties(const Workload& workload, const Tensor& tensor,
                                      const Trials& usual) {
  const auto passes_zeros = [](const Answer* one) {
    return !one->exact || (one->exact->share_unsettled() == 1 &&
                           one->exact->compare(std::string(one->bytes.size(), '\0'), one->bound)
                               .agrees(one->bound));
  };
  const double share =
      usual[0]->exact && !is_float(tensor.dtype) ? usual[0]->exact->share_unsettled() : 0;
  if (share <= 0.5) return std::nullopt;
  const std::string ties = fmt::format(
      "{:.0f}% of '{}' changes when the inputs move by half a unit, and so need not be equal",
      100 * share, tensor.name);
  if (std::ranges::all_of(usual, passes_zeros))
    throw NoScore(ties + remedy(workload, "state a 'tolerance' to have it compared"));
  return ties;
}

}  // namespace

std::vector<std::string> check_sensitivity(const Workload& workload, std::span<const Call> calls,
                                           std::span<const CallAnswers> trials,
                                           const WorkloadBounds& bounds,
                                           const SpareCall& spare_call) {
  std::vector<std::string> warnings;
  const std::vector<Tensor> results = workload.results();
  std::vector<size_t> constant;  // on the usual inputs
  bool any_changes = false;
  for (size_t i = 0; i < results.size(); ++i) {
    Trials usual;
    Trials all;
    for (size_t trial = 0; trial < trials.size(); ++trial) {
      if (trials[trial].is_left_out) continue;
      all.push_back(&trials[trial].results[i]);
      if (calls[trial].has_usual_inputs()) usual.push_back(all.back());
    }
    for (const auto& warning :
         {check_tolerance(workload, results[i], usual, all, bounds.usual_values(i).largest),
          check_ties(workload, results[i], usual)}) {
      if (warning) warnings.push_back(*warning);
    }
    if (results[i].elements() > 0 && are_equal(usual)) constant.push_back(i);
    any_changes |= !are_equal(all);
  }
  if (constant.empty()) return warnings;
  if (std::ranges::none_of(workload.inputs, &WorkloadInput::varies))
    return {"no input changes between calls, so a remembered result would pass"};

  // A result with few possible values may have come out the same by chance.
  for (size_t number = 0; !constant.empty(); ++number) {
    const std::vector<std::string_view> more = spare_call(number);
    if (more.empty()) break;
    any_changes |= std::erase_if(constant, [&](size_t i) {
                     return !more[i].starts_with(trials[0].results[i].bytes);
                   }) > 0;
  }
  for (const size_t i : constant) {
    const std::string same =
        fmt::format("the reference gives the same '{}' for every input, so a constant would pass{}",
                    results[i].name, remedy(workload, "try another 'range' for the inputs"));
    if (!any_changes) throw NoScore(same);
    warnings.push_back(same);
  }
  return warnings;
}

}  // namespace assay::kernel
