#include "compare/compare.h"

#include "compare/calibrate.h"
#include "compare/fields/field_comparer.h"
#include "compare/rounding/repeat.h"
#include "compare/text/text_comparer.h"

namespace assay {
namespace {

// A NetCDF-4 file is an HDF5 file.
bool can_be_compared(Format a, Format b) { return a == b || (has_datasets(a) && has_datasets(b)); }

Findings compare_inputs(Input& expected, Input& actual, const Reading& reading,
                        const Policy& policy, const Tuning& tuning, MeasuredBounds* measured) {
  Findings findings;
  if (!can_be_compared(expected.format(), actual.format())) {
    findings.reject(
        Difference::kStructure, {},
        fmt::format("by their first bytes, the expected side is {} and the actual side {}",
                    name_of(expected.format()), name_of(actual.format())));
    return findings;
  }
  const CompareContext context = {reading, policy, tuning,
                                  calibrate(expected, &actual, reading, policy), measured};
  if (expected.format() == Format::kText) return compare_text(expected, actual, context);
  return compare_fields(expected, actual, context);
}

}  // namespace

Findings compare_output(const std::string& name, ByteSource& expected, ByteSource& actual,
                        const Reading& reading, const Policy& policy, const Tuning& tuning,
                        MeasuredBounds* measured) {
  Input left(expected, reading);
  Input right(actual, reading);
  Tuning own = tuning;
  if (measured) own.threads = 1;
  Findings findings = compare_inputs(left, right, reading, policy, own, measured);
  if (findings.tally.numbers.failing > 0) {
    if (const auto sized = sized_to_output(policy, left, right, reading))
      return compare_output(name, *left.again(), *right.again(), reading, *sized, tuning);
  }
  findings.output = name;
  return findings;
}

}  // namespace assay
