// The kernels of a project, read and checked without compiling or running anything.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "kernel/definition/definition.h"
#include "kernel/judge/evaluation.h"
#include "rules/project.h"

namespace assay::kernel {

struct SourceFile {
  std::string name;  // the file's, without its ending
  Language language = Language::kCpp;
  std::filesystem::path path;  // "-" is standard input
};

struct WorkloadSuite {
  std::string name;
  std::vector<Workload> workloads;
};

struct Kernel {
  std::string name;  // the folder's
  Definition definition;
  std::vector<SourceFile> references;  // one or two
  std::vector<WorkloadSuite> suites;   // `smoke` first
  std::vector<SourceFile> solutions;

  // The one in that language, or else the other.
  const SourceFile& reference_for(Language language) const;
};

// By the ending: .cpp, .cc, .cxx or .cu.
std::optional<Language> language_of(const std::filesystem::path& path);

std::vector<std::string> kernel_names(const Project& project);

// Those that are named, or all if none is. Throws one Error with every mistake in their
// definitions, suites and safetensors files.
std::vector<Kernel> load_kernels(const Project& project,
                                 const std::vector<std::string>& names = {});

// Of the named suites, or of all. One that is in several suites comes once.
std::vector<Workload> select_workloads(const Kernel& kernel,
                                       const std::vector<std::string>& suites);

}  // namespace assay::kernel
