// The bounds for a definition that states none. docs/methods/tolerances.md has the measurements
// behind their numbers.
#pragma once

#include "kernel/definition/workload.h"
#include "kernel/judge/elements.h"
#include "kernel/judge/exact.h"

namespace assay::kernel {

// Whether half a unit of it is a rounding error. Floats of a byte are data that was quantized.
bool is_moved(const Input& input);

// Whether a run in float64 knows it better. An integer is measured to find its ties.
bool can_be_measured(const Workload& workload, Dtype result);

// The mean magnitude, which `values` has of these results, but never 0. A mask of -1e9 or a long
// tail cannot raise it far above the middle one of the distinct magnitudes.
double typical_size(Dtype dtype, const ElementSummary& values,
                    const std::vector<std::string_view>& results);

// What arithmetic in 32 bits, or in the type itself if that is wider, loses beside that size.
double hidden_error(Dtype dtype, double typical);

// Some units in the last place.
Bound unmeasured_bound(Dtype dtype, double typical);

// What rounding alone is sure to do, before anything is measured.
ErrorFloors rounding_floors(Dtype dtype);

// A multiple of the floors. One value of the result depends on `fan_in` values of an input.
Bound measured_bound(const Workload& workload, Dtype result, double typical,
                     const ErrorFloors& floors, double fan_in);

}  // namespace assay::kernel
