#include "model/golden.h"

#include <filesystem>

#include "base/text.h"

namespace assay {

bool is_llvm_golden(const std::string& path) {
  return contains(std::filesystem::path(path).filename().string(), ".reference_output");
}

std::optional<ExitLine> find_exit_line(std::string_view text) {
  constexpr std::string_view kWord = "exit ";
  const size_t begin = text.rfind(kWord);
  if (begin == std::string_view::npos) return std::nullopt;
  const std::string digits(trim(text.substr(begin + kWord.size())));
  if (digits.empty() || digits.size() > 3 ||
      digits.find_first_not_of("0123456789") != std::string::npos)
    return std::nullopt;
  return ExitLine{begin, std::stoi(digits)};
}

std::optional<std::string> md5_in(std::string_view text) {
  constexpr size_t kDigits = 32;
  const std::string word = lower_case(trim(text));
  const bool is_md5 =
      word.size() == kDigits && word.find_first_not_of("0123456789abcdef") == std::string::npos;
  return is_md5 ? std::optional(word) : std::nullopt;
}

}  // namespace assay
