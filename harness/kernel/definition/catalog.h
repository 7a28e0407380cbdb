// The kernels of a project, read and checked without compiling or running anything.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "kernel/definition/definition.h"
#include "kernel/definition/source_file.h"
#include "rules/project.h"

namespace assay::kernel {

struct WorkloadSuite {
  std::string name;
  std::vector<Workload> workloads;
};

struct Kernel {
  std::string name;  // the folder's
  Definition definition;
  std::vector<SourceFile> references;  // at most one in each language
  std::vector<WorkloadSuite> suites;   // `smoke` first
  std::vector<SourceFile> solutions;

  // Whether it only stands in for a kernel, to list a data set's solutions that have no definition.
  bool holds_strays() const { return references.empty(); }
};

// The definition's Python, which `file` holds.
SourceFile own_reference(const Definition& definition, const std::filesystem::path& file);

std::vector<std::string> kernel_names(const Project& project);

// Those that are named, or all if none is. Throws one Error with every mistake in their
// definitions, suites and safetensors files.
std::vector<Kernel> load_kernels(const Project& project,
                                 const std::vector<std::string>& names = {});

// Of the named suites, or of all. One that is in several suites comes once.
std::vector<Workload> select_workloads(const Kernel& kernel,
                                       const std::vector<std::string>& suites);

}  // namespace assay::kernel
