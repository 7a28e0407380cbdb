// A reference or a solution, in any language. A file that cannot be one still gives a SourceFile,
// which says why, so that none is passed over in silence.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "kernel/definition/definition.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

constexpr uint64_t kMostSourceBytes = 16'000'000;

// What the Python worker runs: Python itself, or C++ and CUDA with the torch binding.
struct PythonProgram {
  std::map<std::string, std::string> files;  // by relative path
  std::string entry_file;
  std::string function;  // empty: `run`, or the name that BackendBench gives it
  bool fills_outputs = false;
  bool cpu_only = false;
  std::set<std::string> imports;
  std::vector<std::string> dependencies;
  std::string problem_file;                       // for a problem
  std::map<std::string, std::string> unit_files;  // for several operators: each unit's solution

  bool uses_torch() const { return imports.contains("torch"); }
};

struct SourceFile {
  std::string name;
  Language language = Language::kCpp;
  std::filesystem::path path;  // "-" is standard input
  std::optional<PythonProgram> python;
  std::optional<std::string> unusable;  // why
  std::string definition;               // that a FlashInfer-Bench Solution is for

  bool needs_gpu() const { return language == Language::kCuda || language == Language::kTriton; }
};

// By the ending: .cpp, .cc, .cxx, .cu, .py, or .json for a FlashInfer-Bench Solution.
std::optional<Language> language_of(const std::filesystem::path& path);

// Python is read now; C++ and CUDA when they are compiled.
SourceFile read_source(const std::filesystem::path& path, std::optional<Language> language);

// `path` is where the text came from.
SourceFile python_source(const std::filesystem::path& path, const std::string& text);

// Fits a Python source to the definition that it is to be evaluated for, which says where its own
// modules lie, and what a FlashInfer-Bench Solution is passed.
void match_definition(SourceFile& solution, const Definition& definition);

}  // namespace assay::kernel
