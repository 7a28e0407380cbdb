// One result of a run as JSON, which docs/reference/json.md describes.
#pragma once

#include "base/json.h"
#include "base/json_reader.h"
#include "model/provenance.h"
#include "model/report.h"

namespace assay {

Json to_json(const Warning& warning);
Json to_json(const Result& result);

// With the values before and after, or only the names: ["version", "source"].
Json changes_json(const std::vector<ProvenanceChange>& changes);
Json change_names_json(const std::vector<ProvenanceChange>& changes);

Result read_result(const JsonReader& json);

Json to_json(const BuildFigures& figures);
BuildFigures read_build_figures(const JsonReader& json);

}  // namespace assay
