// This folder has the formats of what assay stores, a file for each kind of value. A reader accepts
// every earlier version of its format. Start here, with a run as JSON: what `--json` writes, the
// history keeps and `merge` reads.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/json.h"
#include "base/json_fwd.h"
#include "model/report.h"

namespace assay {

// No information is lost: parsing this JSON and writing it gives the same text again.
Json to_json(const Report& report, const Json& news = Json());
Json to_json(const ResultName& name);
Json groups_json(const Report& report);

// Throws an Error, naming `file` and the cause, unless the model's invariants hold and `run`,
// `rejudged` and `folders` are safe to append to a path. Unknown keys are ignored.
Report parse_report(std::string_view bytes, const std::string& file);

// The report on one line, as the history keeps it. It is written and read a result at a time: the
// parsed report has no results, since they go to `take`.
std::string stored_report(const Report& report);
Report parse_stored_report(std::string_view bytes, const std::string& name,
                           const std::function<void(Result)>& take);

}  // namespace assay
