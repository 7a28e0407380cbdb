// Two files of copies from the GPU. The first byte picks the type of their elements.
#include "fuzz/fields.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) {
  if (bytes.empty()) return;
  const size_t type = static_cast<unsigned char>(bytes[0]) % names_of(RecordType()).size();
  bytes.remove_prefix(1);
  const std::string_view expected = take_file(bytes);
  check_fields(expected, bytes,
               {.format = Format::kGpuCopies, .dtype = static_cast<RecordType>(type)});
}

}  // namespace assay::fuzz
