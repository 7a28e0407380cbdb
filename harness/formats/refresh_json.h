#pragma once

#include <vector>

#include "formats/json.h"
#include "model/refresh.h"

namespace assay {

// What `baseline review` and `baseline accept` write.
Json to_json(const std::vector<Refresh>& refreshes);

}  // namespace assay
