// Finds, in a log, the one message that says what went wrong.
#pragma once

#include <string>
#include <string_view>

namespace assay {

struct BuildMessage {
  bool is_crash = false;  // of a compiler, an assembler or a linker
  std::string text;       // the place of the crash, or the first error; empty if none is known
};

BuildMessage message_of_build(std::string_view log);

// An assertion, or what the loader or a language's runtime said. Empty if there is none.
std::string message_of_run(std::string_view log);

}  // namespace assay
