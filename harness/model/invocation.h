// Reports suggest commands to type next. An Invocation adds the flags that such a command needs to
// find the project and its runs from where it will be typed.
#pragma once

#include <string>
#include <string_view>

namespace assay {

struct Invocation {
  std::string folder;  // for -C; empty where the command will be typed inside the project
  std::string state;   // for --state; empty if none was given

  // "assay -C /work/solver bisect sum" for "bisect sum".
  std::string command(std::string_view arguments) const;

  // Respells a command that `other` made, with this one's flags. Any other text stays as it is.
  std::string adopt(const std::string& text, const Invocation& other) const;
};

}  // namespace assay
