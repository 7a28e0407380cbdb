// Two logs with tables. The first byte picks the steps.
#include "fuzz/fields.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) {
  if (bytes.empty()) return;
  Reading reading;
  if ((bytes[0] & 1) != 0) reading.steps.push_back({StepKind::kDropField, "b"});
  if ((bytes[0] & 2) != 0) reading.steps.push_back({StepKind::kJoin, "", 0, {"^<", "^>"}});
  if ((bytes[0] & 4) != 0) reading.steps.push_back({StepKind::kDropField, "c*"});
  bytes.remove_prefix(1);
  const std::string_view expected = take_file(bytes);
  check_fields(expected, bytes, reading);
}

}  // namespace assay::fuzz
