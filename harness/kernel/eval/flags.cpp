#include "kernel/eval/flags.h"

#include <algorithm>

#include "base/text.h"

namespace assay::kernel {
namespace {

// The names of the options that the compiler itself gets. The word after -Xptxas and its like is
// left out, since it is for another tool.
std::vector<std::string> options_in(const std::string& flags) {
  std::vector<std::string> options;
  bool passed_on = false;
  const std::string text = replace_all(replace_all(flags, "\t", " "), "\n", " ");
  for (std::string_view word : split(text, ' ')) {
    if (word.empty()) continue;
    if (word.starts_with('\'') || word.starts_with('"')) word.remove_prefix(1);
    if (!passed_on) options.emplace_back(word.substr(0, word.find('=')));
    passed_on = !passed_on && !contains(word, "=") &&
                (word.starts_with("-X") || (word.starts_with("--") && word.ends_with("-options")));
  }
  return options;
}

// A plain -arch=sm_90a also compiles for sm_90, where wgmma is an error.
std::string architecture_flag(const std::string& arch) {
  if (is_digit(arch.back())) return "-arch=" + arch;
  return fmt::format("-gencode=arch=compute_{},code={}", arch.substr(3), arch);
}

}  // namespace

std::string compile_flags(Language language, const KernelBuild& build, const std::string& chosen,
                          const Machine& machine) {
  const bool cuda = language == Language::kCuda;
  std::vector<std::string> given = cuda ? build.cuda_flags : build.cpp_flags;
  for (const std::string& folder : build.include) given.push_back("-I" + folder);
  std::ranges::move(library_flags(language, build.libs), std::back_inserter(given));
  for (std::string& word : given) word = shell_quote(word);
  if (!chosen.empty()) given.push_back(chosen);

  const std::vector<std::string> options = options_in(join(given, " "));
  const auto sets = [&](std::initializer_list<std::string_view> spellings) {
    return std::ranges::find_first_of(options, spellings) != options.end();
  };
  std::vector<std::string> flags;
  if (!sets({"-O", "-O0", "-O1", "-O2", "-O3", "-Os", "-Oz", "-Og", "-Ofast", "--optimize"})) {
    flags.emplace_back("-O3");
  }
  if (!sets({"-std", "--std"})) flags.emplace_back("-std=c++20");
  if (cuda && !sets({"-arch", "--gpu-architecture", "-gencode", "--generate-code"})) {
    flags.push_back(architecture_flag(build.arch.empty() ? machine.architecture : build.arch));
  }
  flags.insert(flags.end(), given.begin(), given.end());
  return join(flags, " ");
}

std::vector<std::string> library_flags(Language language, const std::vector<std::string>& libs) {
  constexpr auto kToolkit =
      names("cuda", "cudart", "cudadevrt", "cublas", "cublasLt", "cudnn", "cufft", "curand",
            "cusolver", "cusparse", "cusparseLt", "cutensor", "nccl", "nvrtc");
  std::vector<std::string> flags;
  for (const std::string& name : libs) {
    if (language == Language::kCuda || std::ranges::count(kToolkit, name) == 0) {
      flags.push_back("-l" + name);
    }
  }
  return flags;
}

bool runs_on(const std::string& arch, const Machine& machine) {
  if (arch.empty()) return true;
  const int wanted = std::stoi(arch.substr(3));
  const int present = std::stoi(machine.architecture.substr(3));
  if (arch.back() == 'a') return wanted == present;
  return wanted <= present && (is_digit(arch.back()) || wanted / 10 == present / 10);
}

}  // namespace assay::kernel
