// Reads the files of kernels, in a project or in a data set. What is wrong with one is added to the
// Mistakes, under its path from `root`.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernel/definition/definition.h"
#include "kernel/definition/safetensors.h"

namespace assay::kernel {

class KernelFiles {
 public:
  KernelFiles(std::filesystem::path root, Mistakes& mistakes)
      : root_(std::move(root)), mistakes_(mistakes) {}

  // The path as messages give it.
  std::string shown(const std::filesystem::path& path) const;
  void complain(const std::filesystem::path& path, std::string cause) const;

  // These two return nothing if they have added a mistake.
  std::optional<std::string> read(const std::filesystem::path& path, uint64_t limit) const;
  std::optional<Definition> read_definition(const std::filesystem::path& path) const;

  // Gives each input that comes from a safetensors file its full path and its offset in that file.
  // The workload's paths start in `folder`.
  void locate_tensors(Workload& workload, const std::filesystem::path& folder);

 private:
  const StoredTensors& stored_tensors(const std::filesystem::path& path);

  std::filesystem::path root_;
  Mistakes& mistakes_;
  std::map<std::filesystem::path, StoredTensors> headers_;
};

// Whether it is a regular file, or a link to one. It never throws.
bool is_plain_file(const std::filesystem::path& path);

// Throws an Error such as "there is no kernel 'x'; did you mean 'y'?", from "there is no kernel".
void require_known(const std::string& name, const std::vector<std::string>& known,
                   const std::string& missing);

}  // namespace assay::kernel
