#include "store/formats/long_json.h"

#include "base/error.h"

namespace assay {

Json parse_without_items(std::string_view bytes, const std::string& list,
                         const std::function<void(const Json&)>& check_format,
                         const std::function<void(const Json&)>& take) {
  std::string key;
  return Json::parse(bytes, [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth == 1 && event == Json::parse_event_t::key) key = parsed.get<std::string>();
    if (depth == 1 && event == Json::parse_event_t::value && key == "format") check_format(parsed);
    const bool is_item = depth == 2 && event == Json::parse_event_t::object_end && key == list;
    if (is_item) take(parsed);
    return !is_item;
  });
}

std::string json_with_items(const Json& head, const std::string& list, size_t count,
                            const std::function<Json(size_t)>& item) {
  std::string text = json_text(head, -1);
  text.resize(text.rfind('}'));
  text += fmt::format(R"(,"{}":[)", list);
  for (size_t i = 0; i < count; ++i) {
    text += (i == 0 ? "" : ",") + json_text(item(i), -1);
    text.pop_back();
  }
  return text + "]}\n";
}

}  // namespace assay
