#pragma once

#include "formats/json.h"
#include "formats/json_reader.h"
#include "model/report.h"

namespace assay {

Json to_json(const Result& result);

Result read_result(const JsonReader& json);

}  // namespace assay
