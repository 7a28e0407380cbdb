#include "kernel/judge/vetting.h"

#include <algorithm>
#include <map>

#include "kernel/judge/elements.h"

namespace assay::kernel {
namespace {

std::string tolerance_text(const TensorTolerance& tolerance) {
  const std::string share =
      tolerance.matched < 1 ? fmt::format(", matched {:g}%", 100 * tolerance.matched) : "";
  return fmt::format("the tolerance (abs {}, rel {}{})", tolerance.abs, tolerance.rel, share);
}

// Returns the output's largest magnitude under each scaling.
std::map<std::string, double> survey_trials(const Tensor& tensor, size_t index,
                                            const Answers& answers) {
  const TensorTolerance& tolerance = answers.outputs[0][index].tolerance;
  std::map<std::string, double> largest;
  bool any_finite = false;
  bool zeros_agree = true;
  for (size_t trial = 0; trial < answers.outputs.size(); ++trial) {
    const ElementSummary survey =
        survey_elements(tensor.dtype, answers.outputs[trial][index].bytes.view(), tolerance);
    if (survey.first_unwritten) {
      fail("the reference leaves {} unwritten", tensor.element_name(*survey.first_unwritten));
    }
    const std::string& scaling = answers.calls[trial].scaling;
    largest[scaling] = std::max(largest[scaling], survey.largest);
    if (!scaling.empty()) continue;
    any_finite |= survey.any_finite;
    zeros_agree &= survey.zeros_agree;
  }
  if (tensor.elements() > 0 && !any_finite) {
    fail("the reference gives nothing but NaN or infinities for '{}', so nothing would be compared",
         tensor.name);
  }
  if (zeros_agree && largest[""] > 0) {
    fail(
        "{} is so loose that all zeros would pass for '{}', whose values reach {:.3g}; tighten "
        "'tolerance' in the definition",
        tolerance_text(tolerance), tensor.name, largest[""]);
  }
  return largest;
}

// Whether the trials' answers differ, and yet each would pass for every other.
bool are_interchangeable(Dtype dtype, const std::vector<const Answer*>& trials) {
  bool differ = false;
  for (const Answer* expected : trials) {
    for (const Answer* actual : trials) {
      if (expected == actual) continue;
      const ElementComparison comparison = compare_elements(
          dtype, expected->bytes.view(), actual->bytes.view(), expected->tolerance);
      if (!comparison.agrees(expected->tolerance)) return false;
      differ |= comparison.figures.max_abs > 0;
    }
  }
  return differ;
}

void require_telling(const Tensor& tensor, size_t index, Answers& answers) {
  std::vector<const Answer*> all;
  std::vector<const Answer*> plain;
  for (size_t trial = 0; trial < answers.outputs.size(); ++trial) {
    all.push_back(&answers.outputs[trial][index]);
    if (answers.calls[trial].scaling.empty()) plain.push_back(all.back());
  }
  if (!are_interchangeable(tensor.dtype, plain)) return;
  const std::string loose = fmt::format(
      "{} is so loose that the reference's '{}' for one input would pass for the others",
      tolerance_text(plain[0]->tolerance), tensor.name);
  if (are_interchangeable(tensor.dtype, all)) {
    fail("{}, and so would a constant; tighten 'tolerance', or widen the inputs' 'range'", loose);
  }
  answers.doubts.push_back(loose + " of its scale, so a remembered result may pass");
}

}  // namespace

void vet_trials(const Workload& workload, const TensorTolerance& tolerance, Answers& answers) {
  for (size_t i = 0; i < workload.outputs.size(); ++i) {
    const auto largest = survey_trials(workload.outputs[i], i, answers);
    const double plain = answers.largest.emplace_back(largest.at(""));
    for (size_t trial = 0; trial < answers.outputs.size() && plain > 0; ++trial) {
      answers.outputs[trial][i].tolerance.abs =
          tolerance.abs * (largest.at(answers.calls[trial].scaling) / plain);
    }
    require_telling(workload.outputs[i], i, answers);
  }
}

}  // namespace assay::kernel
