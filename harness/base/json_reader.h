// A value in a JSON file that assay wrote, read as the type that its key calls for. Anything else
// is an Error that names the file and the path to the value.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/names.h"
#include "base/text.h"

namespace assay {

class JsonReader {
 public:
  // `json` and `file` must outlive this reader and all that come from it.
  JsonReader(const Json& json, std::string_view file) : json_(&json), file_(file) {}

  [[noreturn]] void refuse(std::string_view cause) const;

  std::string text() const;
  bool flag() const;
  // Refuses a negative number.
  double number() const;
  uint64_t count(uint64_t most = std::numeric_limits<uint64_t>::max()) const;
  std::vector<JsonReader> items() const;

  template <NamedEnum Enum>
  Enum choice() const {
    if (const auto value = from_name<Enum>(text())) return *value;
    refuse(fmt::format("must be one of '{}'", join(all_names<Enum>(), "', '")));
  }

  JsonReader at(const char* key) const;
  // Nothing if the key is absent or null.
  std::optional<JsonReader> find(const char* key) const;

  // These give an empty value where `find` gives nothing.
  std::string text_or_empty(const char* key) const;
  double number_or_zero(const char* key) const;
  uint64_t count_or_zero(const char* key) const;

  template <class Read>
  auto optional(const char* key, Read read) const {
    const auto value = find(key);
    return value ? std::optional(std::invoke(read, *value)) : std::nullopt;
  }

  template <class Read>
  auto list(const char* key, Read read) const {
    std::vector<std::invoke_result_t<Read, const JsonReader&>> values;
    if (const auto found = find(key)) {
      for (const JsonReader& item : found->items()) values.push_back(std::invoke(read, item));
    }
    return values;
  }

 private:
  JsonReader child(const Json& json, std::string path) const;

  const Json* json_;
  std::string_view file_;
  std::string path_;
};

}  // namespace assay
