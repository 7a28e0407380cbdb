// Proposes `drop_field` steps for CSV, JSON, HDF5 and NetCDF outputs. A field is dropped only if
// each of its cells would be masked whole as a line of text, or it is a `history` attribute that
// follows the date, and only if no other field has a name that matches.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/capture.h"
#include "model/check_spec.h"
#include "suggest/suggest.h"

namespace assay {

// An HDF5 or NetCDF output. It stays on disk, since only its scalars are looked at.
struct DatasetSamples {
  std::vector<OutputFile> runs;
  ByClock<OutputFile> faked;
};

// `outputs` are all those of the mode. One with no runs and no entry in `datasets` could not be
// read, so no step may reach it.
std::vector<SuggestedStep> suggest_dropped_fields(
    const std::vector<OutputSamples>& outputs, const CheckSpec& spec,
    const std::map<std::string, DatasetSamples>& datasets = {});

}  // namespace assay
