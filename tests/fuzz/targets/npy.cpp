// Two npy files.
#include "compare/compare.h"
#include "compare/survey.h"
#include "fuzz/target.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) {
  const std::string_view expected = take_file(bytes);
  for (const PolicyKind kind : {PolicyKind::kExact, PolicyKind::kTolerance}) {
    const Policy policy = {kind, {0.5, 1e-3}, true, true};
    StringSource left{std::string(expected)};
    StringSource right{std::string(bytes)};
    const Findings findings = compare_output("a.npy", left, right, {Format::kNpy}, policy, {1, 24});
    require(kind != PolicyKind::kExact || conclude({findings}, policy).agree == (expected == bytes),
            "exact means the same bytes");
  }
  StringSource source{std::string(bytes)};
  survey_output(source, {Format::kNpy}, 1);
}

}  // namespace assay::fuzz
