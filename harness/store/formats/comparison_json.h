// A comparison as JSON, in a run's report and for `assay compare --json`.
#pragma once

#include "base/json.h"
#include "base/json_reader.h"
#include "model/comparison.h"

namespace assay {

// The lines of the diff are written printable, so that their marks count bytes of valid UTF-8.
Json to_json(const Comparison& comparison);

Comparison read_comparison(const JsonReader& json);

}  // namespace assay
