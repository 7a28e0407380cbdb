#include "kernel/eval/compiler.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "kernel/judge/machine.h"
#include "model/command.h"
#include "os/files.h"
#include "os/host.h"
#include "os/process.h"

namespace assay::kernel {
namespace {

std::optional<std::string> usual_compiler(Language language) {
  const Environment& env = caller_environment();
  if (language == Language::kCpp) {
    for (const char* name : {"g++", "c++", "clang++"}) {
      if (find_program(name, env)) return name;
    }
    return std::nullopt;
  }
  if (find_program("nvcc", env)) return "nvcc";
  const auto nvcc = find_cuda_program("nvcc");
  return nvcc ? std::optional(shell_quote(nvcc->string())) : std::nullopt;
}

Captured run_compiler(const std::string& script, double timeout) {
  Environment env = caller_environment();
  env["LC_ALL"] = "C";
  return capture_process(arguments_of({.script = script}), env, {}, timeout);
}

// nvcc gives its release on the fourth line.
std::string version_line(std::string_view output) {
  const std::vector<std::string_view> lines = split_lines(output);
  const auto release = std::ranges::find_if(
      lines, [](std::string_view line) { return contains(line, ", release"); });
  if (release != lines.end()) return one_line(*release);
  return lines.empty() ? "" : one_line(lines[0]);
}

// Quotes some lines from just above the first error on. What follows is mostly its consequence.
std::string quote_diagnostics(std::string_view output) {
  constexpr size_t kMostLines = 15;
  constexpr size_t kWidth = 240;
  const std::vector<std::string_view> lines = split_lines(output);
  const auto error = std::ranges::find_if(lines, [](std::string_view line) {
    return contains(line, " error") || line.starts_with("error");
  });
  const size_t first = error == lines.end() ? 0 : std::max<ptrdiff_t>(error - lines.begin() - 2, 0);
  std::vector<std::string> quoted;
  for (size_t i = first; i < std::min(lines.size(), first + kMostLines); ++i) {
    quoted.push_back(lines[i].size() > kWidth ? one_line(lines[i], kWidth) : printable(lines[i]));
  }
  if (first + kMostLines < lines.size()) quoted.emplace_back("…");
  return join(quoted, "\n");
}

// A #line that makes messages name the user's file, although a decoded copy is compiled.
std::string line_directive(const SourceFile& source) {
  const std::string name = source.path == "-" ? "stdin" : one_line(display_path(source.path), 4096);
  return "#line 1 \"" + replace_all(replace_all(name, "\\", "\\\\"), "\"", "\\\"") + "\"\n";
}

// The CUDA Toolkit's library folder. nvcc links with it, but the loader may not know where it is.
std::optional<fs::path> toolkit_libraries(const Compiler& nvcc) {
  const auto program = find_program(nvcc.program, caller_environment());
  if (!program) return std::nullopt;
  std::error_code ignored;
  const fs::path root = fs::canonical(*program, ignored).parent_path().parent_path();
  return root / (fs::exists(root / "lib64", ignored) ? "lib64" : "lib");
}

std::string compile_script(const Compiler& compiler, const std::string& flags,
                           const SourceFile& source, const fs::path& copy,
                           const std::string& library) {
  const bool cuda = compiler.language == Language::kCuda;
  std::vector<std::string> words = {"-I" + (support_folder() / "include").string(),
                                    "-I" + fs::absolute(source.path).parent_path().string(), copy,
                                    "-o", library};
  if (cuda) words.push_back(support_folder() / "last_cuda_error.cpp");
  if (const auto libraries = cuda ? toolkit_libraries(compiler) : std::nullopt) {
    words.insert(words.end(), {"-Xlinker", "-rpath=" + libraries->string()});
  }
  for (std::string& word : words) word = shell_quote(word);
  // The flags come last, where a linker wants libraries. -lineinfo lets the sanitizer name a line.
  return fmt::format("{} -shared {} {} {}", compiler.program,
                     cuda ? "-Xcompiler -fPIC -lineinfo" : "-fPIC -pthread", join(words, " "),
                     flags);
}

// Returns nothing if no compiler was chosen and the usual ones are missing.
std::optional<Compiler> find_compiler(Language language, const CompilerChoice& choice) {
  const auto program = choice.program ? choice.program : usual_compiler(language);
  if (!program) return std::nullopt;
  const Captured version = run_compiler(*program + " --version", 60);
  if (!version.exit.exited_with(0)) {
    fail("the compiler '{}' cannot be used: with --version it {}: {}", one_line(*program),
         version.exit.description, one_line(version.output));
  }
  return Compiler{language, *program, choice.flags.value_or(""), version_line(version.output)};
}

}  // namespace

CompilerPair find_compiler_pair(Language language, const CompilerChoice& choice,
                                const Machine& machine) {
  const bool cuda = language == Language::kCuda;
  if (cuda && machine.gpu.empty()) return {"no GPU can be used: " + machine.why_no_gpu};
  const auto for_solutions = find_compiler(language, choice);
  if (!for_solutions) {
    if (!cuda) fail("there is no g++, c++ or clang++ on the PATH; name a compiler with --cxx");
    return {"there is no nvcc on the PATH; name one with --nvcc"};
  }
  if (!choice.program && !choice.flags) return {std::nullopt, *for_solutions, *for_solutions};
  auto for_reference = find_compiler(language, {});
  if (!for_reference) for_reference = find_compiler(language, {choice.program});
  return {std::nullopt, *for_reference, *for_solutions};
}

Evaluation compile_error(std::string reason, std::string log) {
  return {.status = Status::kCompileError,
          .reason = std::move(reason),
          .log = std::move(log),
          .timestamp = utc_now()};
}

Compiled compile_source(const Compiler& compiler, const std::string& flags,
                        const SourceFile& source, const fs::path& folder, double timeout) {
  const bool cuda = compiler.language == Language::kCuda;
  Compiled compiled = {{folder / "kernel.so", cuda}};
  const auto refuse = [](std::string reason, std::string log = "") {
    return Compiled{{}, compile_error(std::move(reason), std::move(log))};
  };
  if (fs::is_regular_file(source.path) && fs::file_size(source.path) > kMostSourceBytes) {
    return refuse("the source is past the limit of " + format_bytes(kMostSourceBytes));
  }
  const std::string text = decode_document(read_file(source.path, kMostSourceBytes));
  if (trim(text).empty()) return refuse("the source is empty");

  make_folders(folder);
  const fs::path copy = folder / (cuda ? "kernel.cu" : "kernel.cpp");
  write_file(copy, line_directive(source) + text + "\n");
  const Captured run =
      run_compiler(compile_script(compiler, flags, source, copy, compiled.library.path), timeout);
  if (!run.exit.exited_with(0) || !fs::exists(compiled.library.path)) {
    require_free_space(folder);
    return refuse(run.exit.exited_with(0) ? "the compiler made no library"
                                          : "the compiler " + run.exit.description,
                  quote_diagnostics(run.output));
  }
  constexpr uint64_t kMostLibraryBytes = 1'000'000'000;
  if (cuda && (fs::file_size(compiled.library.path) > kMostLibraryBytes ||
               contains(read_file(compiled.library.path, kMostLibraryBytes), "cuptiActivity"))) {
    return refuse("a CUDA kernel must stay under 1 GB, and must not use CUPTI, which times it");
  }
  return compiled;
}

}  // namespace assay::kernel
