// Tells whether two lines differ where a program prints the compiler or the flags that built it.
#pragma once

#include <string_view>

#include "base/environment.h"

namespace assay::bisect {

struct PrintedLine {
  std::string_view text;
  const Environment& built_with;
};

// Whether one line names a compiler or a flag that only its own side has, while both lines show the
// same results. "flags -O2" against "flags -O3" is such a pair, and "[-O2] sum = 5" against "[-O3]
// sum = 7" is not.
bool echo_their_toolchains(const PrintedLine& one, const PrintedLine& other);

}  // namespace assay::bisect
