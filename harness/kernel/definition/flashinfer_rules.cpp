#include "kernel/definition/flashinfer_rules.h"

#include "base/text.h"

namespace assay::kernel {
namespace {

// Whether solutions may round their intermediate results to 8 bits, which the reference does not.
bool has_low_bits(const Definition& definition) {
  return contains(definition.name, "moe_fp8_block_scale");
}

}  // namespace

void apply_flashinfer_rules(Definition& definition) {
  const std::string& name = definition.name;
  if (definition.op_type == "sampling") definition.unjudged = kDrawsSamples;
  if (name.starts_with("dsa_topk_indexer")) {
    definition.unjudged =
        "its indices may come in any order, and FlashInfer-Bench compares the scores behind them";
  }
  if (!definition.tolerance && has_low_bits(definition))
    definition.tolerance = flashinfer_tolerance(definition);
  for (Parameter& input : definition.inputs)
    input.mutated |= name.starts_with("gdn_mtp_") && input.name == "intermediate_states_buffer";
  for (Parameter& output : definition.outputs)
    output.may_be_left_out = name.starts_with("dsa_sparse_attention_") && output.name == "lse";
}

TensorTolerance flashinfer_tolerance(const Definition& definition) {
  const bool is_lenient = definition.op_type == "moe" || has_low_bits(definition);
  return {.abs = 1e-2, .rel = 1e-2, .matched = is_lenient ? 0.95 : 1};
}

}  // namespace assay::kernel
