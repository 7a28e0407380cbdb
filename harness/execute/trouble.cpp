#include "execute/trouble.h"

#include "base/text.h"

namespace assay {

Capture blameless_capture(const std::string& variant, const std::exception& error) {
  return {.variant = variant,
          .failure = Failure{.reason = "could not be judged: " + one_line(error.what(), 600),
                             .blameless = true}};
}

Failure excused_by_log(Failure failure) {
  // A command runs under LC_ALL=C, so these are the C library's own words.
  for (const char* cause :
       {"No space left on device", "Disk quota exceeded", "Too many open files in system"}) {
    if (!contains(failure.log, cause)) continue;
    failure.reason += std::string(", after: ") + cause;
    failure.blameless = true;
    break;
  }
  return failure;
}

}  // namespace assay
