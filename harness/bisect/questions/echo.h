// Tells whether two lines differ where a program prints the compiler or the flags that built it.
#pragma once

#include <string_view>

#include "base/environment.h"

namespace assay::bisect {

struct PrintedLine {
  std::string_view text;
  const Environment& built_with;
};

// Whether either names a compiler or a flag that only its own side has, and the other does not, and
// they show the same results.
bool echo_their_toolchains(const PrintedLine& one, const PrintedLine& other);

}  // namespace assay::bisect
