#include "compare/compare.h"

#include "compare/arrays/array_comparer.h"
#include "compare/text/text_comparer.h"

namespace assay {

Findings compare_output(const std::string& name, ByteSource& expected, ByteSource& actual,
                        const Reading& reading, const Policy& policy, const Tuning& tuning) {
  Findings findings = reading.format == Format::kText
                          ? compare_text(expected, actual, reading, policy, tuning)
                          : compare_arrays(expected, actual, reading.format, policy, tuning);
  findings.output = name;
  return findings;
}

}  // namespace assay
