// The name of the JSON type, for a header that only passes it on. All of it is in base/json.h,
// which takes seconds to compile.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace assay {

using Json = nlohmann::ordered_json;

}  // namespace assay
