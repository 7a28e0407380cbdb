#include "kernel/definition/kernel_files.h"

#include <algorithm>

#include "base/text.h"
#include "kernel/definition/definition_file.h"
#include "os/files.h"

namespace assay::kernel {

std::string KernelFiles::shown(const fs::path& path) const {
  return path.lexically_relative(root_);
}

void KernelFiles::complain(const fs::path& path, std::string cause) const {
  mistakes_.add({shown(path)}, std::move(cause));
}

// Only a regular file is read, since opening a pipe would wait for ever.
std::optional<std::string> KernelFiles::read(const fs::path& path, uint64_t limit) const {
  if (!is_plain_file(path)) {
    complain(path, "not a regular file");
  } else if (fs::file_size(path) > limit) {
    complain(path, "larger than the limit of " + format_bytes(limit));
  } else {
    return read_file(path, limit);
  }
  return std::nullopt;
}

std::optional<Definition> KernelFiles::read_definition(const fs::path& path) const {
  const auto bytes = read(path, kMostDefinitionBytes);
  auto definition = bytes ? parse_definition(*bytes, shown(path), mistakes_) : std::nullopt;
  if (!definition) return std::nullopt;
  for (std::string& folder : definition->build.include) folder = path.parent_path() / folder;
  return definition;
}

void KernelFiles::locate_tensors(Workload& workload, const fs::path& folder) {
  for (WorkloadInput& input : workload.inputs) {
    if (input.origin != Origin::kSafetensors) continue;
    const fs::path path = folder / input.path;
    try {
      if (!is_plain_file(path)) fail("there is no such file; paths start in {}/", shown(folder));
      input.file_offset = locate_tensor(stored_tensors(path), input.key, input.tensor);
    } catch (const Error& error) {
      mistakes_.add(workload.where, one_line(input.path) + ": " + error.what());
    }
    input.path = path;
  }
}

const StoredTensors& KernelFiles::stored_tensors(const fs::path& path) {
  if (const auto known = headers_.find(path); known != headers_.end()) return known->second;
  const FileSource file(path);
  const uint64_t size = file.size().value_or(0);
  std::string start(std::min<uint64_t>(size, kSafetensorsLengthBytes), '\0');
  file.read_at(0, start);
  start.resize(safetensors_header_end(start, size));
  file.read_at(0, start);
  return headers_.emplace(path, parse_safetensors(start, size)).first->second;
}

bool is_plain_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

void require_known(const std::string& name, const std::vector<std::string>& known,
                   const std::string& missing) {
  if (std::ranges::count(known, name) > 0) return;
  std::string hint = did_you_mean(name, known);
  if (hint.empty() && !known.empty()) hint = "; there is " + one_line(join(known, ", "));
  fail("{} '{}'{}", missing, one_line(name), hint);
}

}  // namespace assay::kernel
