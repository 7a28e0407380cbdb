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
  std::map<std::string, std::string> files;  // their texts, by relative path
  std::string entry_file;
  std::string function;        // empty: `run`, or the name that BackendBench gives it
  bool fills_outputs = false;  // it gets its outputs as arguments, and does not return them
  bool cpu_only = false;
  std::set<std::string> imports;
  std::vector<std::string> dependencies;
  std::string problem_file;                       // among `files`: a KernelBench problem
  std::map<std::string, std::string> unit_files;  // in a batch: each operator's file, by unit

  bool uses_torch() const { return imports.contains("torch"); }
};

struct SourceFile {
  std::string name;
  Language language = Language::kCpp;
  std::filesystem::path path;  // "-" is standard input
  std::optional<PythonProgram> python;
  std::optional<std::string> unusable;  // why it cannot be run
  std::string definition;               // the one that a FlashInfer-Bench Solution names

  bool needs_gpu() const { return language == Language::kCuda || language == Language::kTriton; }
};

// Goes by the ending: .cpp, .cc, .cxx, .cu, .py or .json. The last is a FlashInfer-Bench Solution,
// which counts as Python until it has been read.
std::optional<Language> language_of(const std::filesystem::path& path);

// Python is read now; C++ and CUDA when they are compiled.
SourceFile read_source(const std::filesystem::path& path, std::optional<Language> language);

// `path` is where the text came from.
SourceFile python_source(const std::filesystem::path& path, const std::string& text);

// Completes a Python source for the definition that it is to be evaluated for. It follows the
// imports into the definition's `include` folders, and marks a FlashInfer-Bench Solution that is
// for another definition as unusable.
void match_definition(SourceFile& solution, const Definition& definition);

}  // namespace assay::kernel
