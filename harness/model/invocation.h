// How the commands that assay prints find their project and its runs again.
#pragma once

#include <string>
#include <string_view>

namespace assay {

struct Invocation {
  std::string folder;  // for -C; empty where the command will be typed inside the project
  std::string state;   // for --state; empty if none was given

  // "assay -C /work/solver bisect sum" for "bisect sum".
  std::string command(std::string_view arguments) const;

  // A command that `other` made, as this would make it. Any other text stays as it is.
  std::string adopt(const std::string& text, const Invocation& other) const;
};

}  // namespace assay
