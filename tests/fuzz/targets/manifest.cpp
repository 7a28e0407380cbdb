// A baseline's manifest. One that is accepted must outlast being written and read again.
#include "fuzz/target.h"
#include "store/formats/baseline_yaml.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) {
  const std::string written = manifest_yaml(parse_manifest(bytes, "manifest.yaml"));
  require_round_trip([&] { return manifest_yaml(parse_manifest(written, "manifest.yaml")); },
                     written);
}

}  // namespace assay::fuzz
