#include "baseline/refresh_json.h"

#include "compare/absorb.h"
#include "store/formats/comparison_json.h"

namespace assay {

Json to_json(const std::vector<Refresh>& refreshes) {
  Json list = Json::array();
  for (const Refresh& refresh : refreshes) {
    Json changed = Json::array();
    for (const Changed& change : refresh.changed) changed.push_back(change.what);
    Json absorbed;
    if (const auto tolerance = refresh.drift ? smallest_tolerance(*refresh.drift) : std::nullopt) {
      absorbed = {{"abs", tolerance->abs},
                  {"rel", or_null(tolerance->rel)},
                  {"integers", tolerance->integers}};
    }
    list.push_back({{"benchmark", refresh.key.benchmark},
                    {"mode", refresh.key.mode},
                    {"set", refresh.key.set},
                    {"state", name_of(refresh.kind)},
                    {"run", refresh.run},
                    {"reason", refresh.reason},
                    {"agreed", refresh.agreed},
                    {"pinned", refresh.pinned},
                    {"changed", changed},
                    {"drift", refresh.drift ? to_json(*refresh.drift) : Json()},
                    {"absorbed_by", absorbed}});
  }
  return {{"baselines", list}};
}

}  // namespace assay
