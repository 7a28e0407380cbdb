// A result's timing as JSON.
#pragma once

#include "base/json.h"
#include "base/json_reader.h"
#include "model/timing.h"

namespace assay {

// `speedup`, `low`, `high` and `change`; each is null if there is no estimate.
Json estimate_json(const std::optional<Estimate>& estimate);

// The headline's fields at the top repeat the first of `metrics`, and are not read back.
Json to_json(const Timing& timing);

Timing read_timing(const JsonReader& json);

}  // namespace assay
