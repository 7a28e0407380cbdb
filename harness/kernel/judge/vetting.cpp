#include "kernel/judge/vetting.h"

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

// A problem or an operator has no definition to change.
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

// Whether each would pass for every other.
bool are_interchangeable(Dtype dtype, const Trials& trials) {
  for (const Answer* expected : trials) {
    // The start nearly always tells that they are not.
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

// For a result that differs from trial to trial.
std::optional<std::string> vet_tolerance(const Workload& workload, const Tensor& tensor,
                                         const Trials& usual, const Trials& all, double largest) {
  const Bound& bound = usual[0]->bound;
  if (largest > 0 && std::ranges::all_of(usual, [&](const Answer* one) {
        return zeros_agree(tensor.dtype, one->bytes, bound);
      })) {
    throw ShowsNothing(fmt::format(
        "{} is so loose that all zeros would pass for '{}', whose values reach {:.3g}{}",
        tolerance_text(bound), tensor.name, largest, remedy_for(workload, bound)));
  }
  if (are_equal(usual) || !are_interchangeable(tensor.dtype, usual)) return std::nullopt;
  const std::string loose = fmt::format(
      "{} is so loose that the reference's '{}' for one input would pass for the others",
      tolerance_text(bound), tensor.name);
  if (are_interchangeable(tensor.dtype, all))
    throw ShowsNothing(
        fmt::format("{}, and so would a constant{}", loose, remedy_for(workload, bound)));
  return loose + " of its scale, so a remembered result may pass";
}

// For integers that the inputs' rounding moves.
std::optional<std::string> vet_ties(const Workload& workload, const Tensor& tensor,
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
    throw ShowsNothing(ties + remedy(workload, "state a 'tolerance' to have it compared"));
  return ties;
}

}  // namespace

std::vector<std::string> vet_trials(const Workload& workload, std::span<const Call> calls,
                                    std::span<const Answers> trials, const Standard& standard,
                                    const SpareCall& spare_call) {
  std::vector<std::string> doubts;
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
    for (const auto& doubt :
         {vet_tolerance(workload, results[i], usual, all, standard.usual_values(i).largest),
          vet_ties(workload, results[i], usual)}) {
      if (doubt) doubts.push_back(*doubt);
    }
    if (results[i].elements() > 0 && are_equal(usual)) constant.push_back(i);
    any_changes |= !are_equal(all);
  }
  if (constant.empty()) return doubts;
  if (std::ranges::none_of(workload.inputs, &Input::varies))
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
    if (!any_changes) throw ShowsNothing(same);
    doubts.push_back(same);
  }
  return doubts;
}

}  // namespace assay::kernel
