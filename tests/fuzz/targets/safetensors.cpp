// A safetensors file or, if it starts with a brace, the header of one that has 24 bytes of data.
#include "kernel/definition/safetensors.h"

#include "fuzz/target.h"

namespace assay::fuzz {
namespace {

void read_tensors(std::string_view file) {
  const kernel::StoredTensors tensors = kernel::parse_safetensors(file, file.size());
  for (const auto& [key, stored] : tensors) {
    require(stored.begin <= stored.end && stored.end <= file.size(),
            "each tensor lies in the file");
  }
  const kernel::Tensor wanted = {"x", Dtype::kFloat32, {2, 2}};
  require(kernel::locate_tensor(tensors, "x", wanted) + wanted.bytes() <= file.size(),
          "the data that will be read lie in the file");
}

}  // namespace

void try_input(std::string_view bytes) {
  if (!bytes.starts_with('{')) return read_tensors(bytes);
  const uint64_t size = bytes.size();
  const std::string length(reinterpret_cast<const char*>(&size), sizeof size);
  read_tensors(length + std::string(bytes) + std::string(24, '\0'));
}

}  // namespace assay::fuzz
