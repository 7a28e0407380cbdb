#pragma once

#include <vector>

#include "base/json_fwd.h"
#include "baseline/refresh.h"

namespace assay {

// What `baseline review` and `baseline accept` write.
Json to_json(const std::vector<Refresh>& refreshes);

}  // namespace assay
