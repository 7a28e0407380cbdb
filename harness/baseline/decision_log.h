// What `baseline log` prints.
#pragma once

#include <string>
#include <vector>

#include "model/decision.h"
#include "report/terminal/palette.h"

namespace assay {

std::string render_decisions(const std::vector<Decision>& decisions, const Palette& palette);
std::string render_decisions_markdown(const std::vector<Decision>& decisions);

}  // namespace assay
