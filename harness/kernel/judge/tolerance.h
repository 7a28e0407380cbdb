// The bounds for a definition that states none. docs/methods/tolerances.md has the measurements
// behind their numbers.
#pragma once

#include "kernel/definition/workload.h"
#include "kernel/judge/elements.h"
#include "kernel/judge/exact.h"

namespace assay::kernel {

// Whether the input is moved by half a unit in its last place, to see what rounding does. Floats of
// a byte are not, since they are quantized data.
bool is_moved(const WorkloadInput& input);

// Whether a run in float64 tells more about a result of this type. An integer result is measured to
// find its ties.
bool can_be_measured(const Workload& workload, Dtype result);

// The typical magnitude of `results`, whose summary is `values`. It is their mean magnitude, but at
// most four times the median of the distinct magnitudes, so that a mask of -1e9 or a long tail
// cannot raise it. It is never below the type's normal numbers.
double typical_size(Dtype dtype, const ElementSummary& values,
                    const std::vector<std::string_view>& results);

// The absolute error that vanishes beside values of the `typical` size, in arithmetic of 32 bits or
// of the type itself if that is wider.
double hidden_error(Dtype dtype, double typical);

// The bound for a result that cannot be measured: some units in the last place.
Bound unmeasured_bound(Dtype dtype, double typical);

// The floors that rounding to the type is sure to give, before anything is measured.
ErrorFloors rounding_floors(Dtype dtype);

// The bound as a multiple of the floors. One value of the result depends on `fan_in` values of an
// input.
Bound measured_bound(const Workload& workload, Dtype result, double typical,
                     const ErrorFloors& floors, double fan_in);

}  // namespace assay::kernel
