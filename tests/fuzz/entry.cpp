#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/error.h"
#include "fuzz/target.h"

namespace assay::fuzz {

void require(bool holds, std::string_view claim) {
  if (holds) return;
  fmt::print(stderr, "not so: {}\n", claim);
  std::abort();
}

void require_round_trip(const std::function<std::string()>& rewrite, const std::string& written) {
  try {
    require(rewrite() == written, "what was written reads back the same");
  } catch (const Error& error) {
    require(false, fmt::format("what was written can be read ({})", error.what()));
  }
}

std::string_view take_file(std::string_view& bytes) {
  constexpr std::string_view kSeparator = "\n===\n";
  const std::string_view file = bytes.substr(0, bytes.find(kSeparator));
  bytes.remove_prefix(std::min(bytes.size(), file.size() + kSeparator.size()));
  return file;
}

}  // namespace assay::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    assay::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const assay::Error& error) {
    assay::fuzz::require(*error.what() != '\0', "a refusal gives its cause");
  }
  return 0;
}
