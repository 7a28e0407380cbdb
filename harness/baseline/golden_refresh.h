// Which golden files accepting a run would write, and with what.
#pragma once

#include <vector>

#include "baseline/refresh.h"
#include "model/capture.h"
#include "model/rule.h"
#include "rules/project.h"

namespace assay {

// The mode's golden files that disagree or are missing, with their new content. Where an output has
// several golden files, only the one closest to the reference's output is written. Throws an Error
// that says why if a file has to be written and cannot be.
std::vector<NewGolden> golden_files_to_write(const ModeCaptures& captures, const Mode& mode,
                                             const Project& project, const SavedBaseline& saved,
                                             GoldenUse use, bool force);

// Whether the sides of these captures would agree with `golden`, once it is written.
bool would_agree_with(const NewGolden& golden, const ModeCaptures& captures, const Mode& mode,
                      const Project& project);

}  // namespace assay
