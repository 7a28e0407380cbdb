#include "model/golden.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/encoding.h"
#include "base/text.h"

namespace assay {

bool is_llvm_golden(const std::string& path) {
  return contains(std::filesystem::path(path).filename().string(), ".reference_output");
}

std::optional<LlvmGolden> parse_llvm_golden(std::string_view bytes) {
  constexpr size_t kMd5Digits = 32;
  constexpr std::string_view kExit = "exit ";
  std::string text = StreamDecoder().decode(bytes, true);
  if (const std::string_view word = trim(text);
      word.size() == kMd5Digits && word.find_first_not_of("0123456789abcdefABCDEF") == word.npos)
    return LlvmGolden{.md5 = lower_case(word)};

  // The output before it need not end with a newline.
  const size_t begin = text.rfind(kExit);
  if (begin == std::string::npos) return std::nullopt;
  const std::string digits(trim(text.substr(begin + kExit.size())));
  if (digits.empty() || digits.size() > 3 || !std::ranges::all_of(digits, is_digit))
    return std::nullopt;
  text.resize(begin);
  return LlvmGolden{std::move(text), std::stoi(digits)};
}

}  // namespace assay
