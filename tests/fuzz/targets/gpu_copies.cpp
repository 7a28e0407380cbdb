// Two files of copies from the GPU.
#include "fuzz/fields.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) { check_records(bytes, Format::kGpuCopies); }

}  // namespace assay::fuzz
