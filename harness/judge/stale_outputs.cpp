#include "judge/stale_outputs.h"

#include "base/text.h"
#include "execute/through.h"
#include "judge/compare_outputs.h"

namespace assay {

std::optional<std::string> why_stale(const ModeCaptures& captures, const Mode& mode) {
  if (mode.is_compile_only()) return std::nullopt;
  for (const OutputFile& file : declared_outputs(captures.reference.outputs, mode.check).files) {
    if (captures.reference.exit_status && file.origin &&
        *file.origin != origin_of(file.name, mode.build.source, mode.run))
      return fmt::format(
          "the stored output '{}' was made in another way than the rule now says; run it again",
          one_line(file.name));
  }
  return std::nullopt;
}

}  // namespace assay
