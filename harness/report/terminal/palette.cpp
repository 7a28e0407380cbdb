#include "report/terminal/palette.h"

#include <fmt/format.h>

namespace assay {

std::string Palette::paint(std::string_view on, std::string_view off, std::string_view text) const {
  return enabled_ ? fmt::format("\x1b[{}m{}\x1b[{}m", on, text, off) : std::string(text);
}

}  // namespace assay
