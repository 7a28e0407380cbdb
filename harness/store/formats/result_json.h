#pragma once

#include "base/json.h"
#include "base/json_reader.h"
#include "model/report.h"

namespace assay {

Json to_json(const Warning& warning);
Json to_json(const Result& result);

Result read_result(const JsonReader& json);

Json to_json(const BuildFigures& figures);
BuildFigures read_build_figures(const JsonReader& json);

}  // namespace assay
