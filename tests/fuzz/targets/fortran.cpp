// Two files of Fortran records.
#include "fuzz/fields.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) { check_records(bytes, Format::kFortran); }

}  // namespace assay::fuzz
