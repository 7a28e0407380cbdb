// A decision. One that is accepted must outlast being written and read again.
#include "base/json.h"
#include "fuzz/target.h"
#include "store/formats/baseline_yaml.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) {
  const Decision decision = parse_decision(bytes, "decision.yaml");
  json_text(to_json(decision));
  const std::string written = decision_yaml(decision);
  require_round_trip([&] { return decision_yaml(parse_decision(written, "decision.yaml")); },
                     written);
}

}  // namespace assay::fuzz
