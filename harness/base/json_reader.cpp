#include "base/json_reader.h"

namespace assay {

void JsonReader::refuse(std::string_view cause) const {
  fail("{}: {} {}", file_, path_.empty() ? "the top level" : "'" + path_ + "'", cause);
}

std::string JsonReader::text() const {
  if (!json_->is_string()) refuse("must be a string");
  return json_->get<std::string>();
}

bool JsonReader::flag() const {
  if (!json_->is_boolean()) refuse("must be true or false");
  return json_->get<bool>();
}

double JsonReader::number() const {
  if (!json_->is_number() || json_->get<double>() < 0) refuse("must be a number, 0 or more");
  return json_->get<double>();
}

uint64_t JsonReader::count(uint64_t most) const {
  if (!json_->is_number_integer() || json_->get<double>() < 0) {
    refuse("must be a whole number, 0 or more");
  }
  if (json_->get<uint64_t>() > most) refuse(fmt::format("must be at most {}", most));
  return json_->get<uint64_t>();
}

std::vector<JsonReader> JsonReader::items() const {
  if (!json_->is_array()) refuse("must be a list");
  std::vector<JsonReader> readers;
  readers.reserve(json_->size());
  for (const Json& item : *json_) {
    readers.push_back(child(item, fmt::format("{}[{}]", path_, readers.size())));
  }
  return readers;
}

JsonReader JsonReader::at(const char* key) const {
  if (auto found = find(key)) return std::move(*found);
  refuse(fmt::format("has no '{}'", key));
}

std::optional<JsonReader> JsonReader::find(const char* key) const {
  if (!json_->is_object()) refuse("must be an object");
  const auto found = json_->find(key);
  if (found == json_->end() || found->is_null()) return std::nullopt;
  return child(*found, path_.empty() ? key : path_ + "." + key);
}

std::string JsonReader::text_or_empty(const char* key) const {
  const auto found = find(key);
  return found ? found->text() : "";
}

double JsonReader::number_or_zero(const char* key) const {
  const auto found = find(key);
  return found ? found->number() : 0;
}

uint64_t JsonReader::count_or_zero(const char* key) const {
  const auto found = find(key);
  return found ? found->count() : 0;
}

JsonReader JsonReader::child(const Json& json, std::string path) const {
  JsonReader reader(json, file_);
  reader.path_ = std::move(path);
  return reader;
}

}  // namespace assay
