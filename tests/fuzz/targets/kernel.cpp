// A kernel's definition, then a suite of workloads for it.
#include "fuzz/target.h"
#include "kernel/definition/definition_file.h"
#include "kernel/definition/workload_file.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) {
  Mistakes mistakes;
  const auto definition = kernel::parse_definition(take_file(bytes), "definition.yaml", mistakes);
  require(definition.has_value() == mistakes.empty(), "a definition is read or has a mistake");
  if (!definition) return;
  for (const auto& workload :
       kernel::parse_workloads(bytes, "smoke.jsonl", *definition, mistakes)) {
    require(workload.inputs.size() == definition->inputs.size(), "a workload has every input");
    require(workload.result_bytes() <= workload.bytes(), "sizes do not overflow");
  }
}

}  // namespace assay::fuzz
