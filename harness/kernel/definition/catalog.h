// Reads the kernels of a project, and checks them without compiling or running anything.
//
// This folder reads what users write. Start here for kernels/NAME/, or in dataset.h for a
// FlashInfer-Bench data set. A Kernel has a Definition (definition.h), suites of Workloads
// (workload.h), and a SourceFile (source_file.h) for each reference and solution.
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

  // Whether this is only a placeholder that lists a data set's solutions without a definition.
  bool holds_orphans() const { return references.empty(); }
};

// The Python source under the definition's key `reference`. `file` is the definition's file.
SourceFile embedded_reference(const Definition& definition, const std::filesystem::path& file);

std::vector<std::string> kernel_names(const Project& project);

// Loads the named kernels, or all if `names` is empty. Throws one Error with every mistake in their
// definitions, suites and safetensors files.
std::vector<Kernel> load_kernels(const Project& project,
                                 const std::vector<std::string>& names = {});

// The workloads of the named suites, or of all suites if none is named. A workload that is in
// several suites comes once. Throws an Error if all their results are empty.
std::vector<Workload> select_workloads(const Kernel& kernel,
                                       const std::vector<std::string>& suites);

}  // namespace assay::kernel
