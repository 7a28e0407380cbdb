#include "kernel/judge/tolerance.h"

#include <set>

#include "kernel/judge/input_values.h"

namespace assay::kernel {
namespace {

bool is_narrow(Dtype dtype) { return size_of(real_type_of(dtype)) <= 2; }

// How many times the reference's error a solution may have. Narrow floats are summed in wider ones,
// so the order of a sum does not show in them. In 32 bits, a sum in sequence errs more than a
// pairwise one, by about the root of its length.
double multiple_for(bool narrow, double fan_in) {
  return narrow ? 3 : std::clamp(1.5 * std::sqrt(fan_in), 32.0, 256.0);
}

// A reference with a large error of its own computes in narrow floats inside, such as TF32. The
// multiple for 32 bits would then pass nearly anything, so it is lowered.
double multiple_of_own(double usual, double own_error) {
  constexpr double kMostError = 0.01;
  if (usual * own_error <= kMostError) return usual;
  return std::max(kMostError / own_error, multiple_for(true, 1));
}

// How many units in the last place a value may be off if nothing was measured.
double unmeasured_units(Dtype dtype) {
  if (size_of(dtype) == 1) return 1;
  return is_narrow(dtype) ? 3 : 256;
}

}  // namespace

bool is_moved(const WorkloadInput& input) {
  return input.varies() && is_float(input.tensor.dtype) && size_of(input.tensor.dtype) > 1;
}

bool can_be_measured(const Workload& workload, Dtype result) {
  return is_float(result) ? real_type_of(result) != Dtype::kFloat64
                          : std::ranges::any_of(workload.inputs, is_moved);
}

double typical_size(Dtype dtype, const ElementSummary& values,
                    const std::vector<std::string_view>& results) {
  if (!is_float(dtype)) return 1;
  constexpr uint64_t kSamples = 1024;
  std::set<double> magnitudes;
  for (const std::string_view bytes : results) {
    const TensorValues result = {dtype, bytes};
    for (uint64_t i = 0; i < std::min(kSamples, result.count()); ++i) {
      const double value =
          result[result.count() <= kSamples ? i : random_bits(0, i) % result.count()];
      if (value != 0 && std::isfinite(value)) magnitudes.insert(std::abs(value));
    }
  }
  const double middle =
      magnitudes.empty() ? INFINITY : *std::next(magnitudes.begin(), std::ssize(magnitudes) / 2);
  // -ffast-math and GPUs flush subnormals to zero. That is no wrong answer in a type with at least
  // the range of float32.
  const auto [unit, least_normal] = precision_of(dtype);
  const bool may_be_flushed = least_normal <= precision_of(Dtype::kFloat32).least_normal;
  return std::max(std::min(values.mean(), 4 * middle),
                  may_be_flushed ? least_normal / unit : least_normal);
}

double hidden_error(Dtype dtype, double typical) {
  return unmeasured_bound(is_narrow(dtype) ? Dtype::kFloat32 : dtype, 0).rel * typical;
}

Bound unmeasured_bound(Dtype dtype, double typical) {
  if (!is_float(dtype)) return {.typical = typical};
  return {.rel = unmeasured_units(dtype) * precision_of(dtype).unit, .typical = typical};
}

ErrorFloors rounding_floors(Dtype dtype) {
  // For values that are all of the typical size, it is more.
  constexpr double kLeastRms = 0.15;
  const double unit = precision_of(dtype).unit;
  return {.rounding = {std::pow(kLeastRms * unit, 2), 1, unit / 2}};
}

Bound measured_bound(const Workload& workload, Dtype result, double typical,
                     const ErrorFloors& floors, double fan_in) {
  if (!is_float(result)) return {.typical = typical};
  // The worst of many errors varies twofold from one draw to the next.
  constexpr double kWorstVaries = 2;
  const bool has_narrow_input = std::ranges::any_of(
      workload.inputs,
      [](const WorkloadInput& input) { return is_moved(input) && is_narrow(input.tensor.dtype); });
  const double of_rounding = multiple_for(is_narrow(result), fan_in);
  const double of_all = multiple_for(is_narrow(result) || has_narrow_input, fan_in);
  const double of_own = multiple_of_own(of_all, floors.own.rms());
  return {.rel = kWorstVaries * std::max({of_rounding * floors.rounding.worst,
                                          of_all * floors.moved.worst, of_own * floors.own.worst}),
          .typical = typical,
          .rms = std::max({of_rounding * floors.rounding.rms(), of_all * floors.moved.rms(),
                           of_own * floors.own.rms()}),
          .uncertainty_multiple = kWorstVaries * of_all};
}

}  // namespace assay::kernel
