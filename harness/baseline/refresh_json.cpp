#include "baseline/refresh_json.h"

#include "base/json_writing.h"
#include "baseline/review.h"
#include "compare/absorb.h"
#include "store/formats/comparison_json.h"
#include "store/formats/result_json.h"

namespace assay {
namespace {

Json absorbing_json(const AbsorbingTolerance& tolerance) {
  return {
      {"abs", tolerance.abs}, {"rel", or_null(tolerance.rel)}, {"integers", tolerance.integers}};
}

}  // namespace

Json to_json(const std::vector<Refresh>& refreshes) {
  Json list = Json::array();
  for (const Refresh& refresh : refreshes) {
    Json absorbed;
    if (const auto tolerance = refresh.drift ? smallest_tolerance(*refresh.drift) : std::nullopt) {
      absorbed = absorbing_json(*tolerance);
      for (const AbsorbingField& field : smallest_tolerance_by_field(*refresh.drift)) {
        Json entry = {{"name", text_or_null(field.name)}};
        entry.update(absorbing_json(field.tolerance));
        absorbed["fields"].push_back(std::move(entry));
      }
    }
    list.push_back({{"benchmark", refresh.key.benchmark},
                    {"mode", refresh.key.mode},
                    {"set", refresh.key.set},
                    {"state", name_of(refresh.kind)},
                    {"run", refresh.run},
                    {"reason", refresh.reason},
                    {"agreed", refresh.agreed},
                    {"pinned", refresh.pinned},
                    {"changed", change_names_json(refresh.changed)},
                    {"drift", refresh.drift ? to_json(*refresh.drift) : Json()},
                    {"golden", json_list(refresh.golden, [](auto& one) { return Json(one.path); })},
                    {"absorbed_by", absorbed}});
  }
  return {{"groups", review_groups_json(refreshes)}, {"baselines", list}};
}

}  // namespace assay
