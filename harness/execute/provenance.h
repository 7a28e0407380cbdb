// What a run of the reference was made with.
#pragma once

#include <string>

#include "execute/side.h"
#include "model/provenance.h"
#include "model/rule.h"

namespace assay {

Provenance provenance_of(const Benchmark& benchmark, const Mode& mode, const Side& reference,
                         const std::string& source_checksum);

}  // namespace assay
