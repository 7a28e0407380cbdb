#include "kernel/definition/strict_json.h"

#include <algorithm>
#include <set>

#include "base/json_guard.h"
#include "base/text.h"

namespace assay::kernel {
namespace {

// Looks for repeated keys, and builds nothing. The library's parser callback could do that too, but
// it scans the parent after each object, which is quadratic in a file of many tensors.
class StrictReader : public nlohmann::json::json_sax_t {
 public:
  explicit StrictReader(std::string_view text) : text_(text) {}

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(int64_t) override { return true; }
  bool number_unsigned(uint64_t) override { return true; }
  bool number_float(double, const std::string&) override { return true; }
  bool string(std::string&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(size_t) override { return enter(); }
  bool start_array(size_t) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(std::string& name) override {
    if (!keys_.back().insert(name).second) fail("the key '{}' is repeated", one_line(name));
    return true;
  }

  bool parse_error(size_t bytes_read, const std::string&,
                   const nlohmann::json::exception& error) override {
    refuse_json(text_, bytes_read, error);
  }

 private:
  bool enter() {
    keys_.emplace_back();
    return true;
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  std::vector<std::set<std::string>> keys_;
};

void require_object(const nlohmann::json& value, std::string_view subject) {
  if (!value.is_object()) fail("{} must be an object, not {}", subject, quote_json(value));
}

}  // namespace

nlohmann::json parse_strict_json(std::string_view text) {
  constexpr int kDeepest = 16;
  guard_json(text, kDeepest);
  StrictReader reader(text);
  nlohmann::json::sax_parse(text, &reader);
  return nlohmann::json::parse(text);
}

const nlohmann::json& member_of(const nlohmann::json& object, const std::string& key,
                                std::string_view subject) {
  require_object(object, subject);
  if (!object.contains(key)) fail("{} needs '{}'", subject, key);
  return object.at(key);
}

std::string text_member_of(const nlohmann::json& object, const std::string& key,
                           std::string_view subject) {
  const nlohmann::json& value = member_of(object, key, subject);
  std::string text = value.is_string() ? value.get<std::string>() : "";
  if (text.empty() || text.find('\0') != std::string::npos) {
    fail("'{}' must be some text, not {}", key, quote_json(value));
  }
  return text;
}

void allow_members(const nlohmann::json& object, const std::vector<std::string>& known,
                   std::string_view subject) {
  require_object(object, subject);
  for (const auto& member : object.items()) {
    if (std::ranges::count(known, member.key()) > 0) continue;
    const std::string hint = did_you_mean(member.key(), known);
    fail("unknown key '{}' in {}{}", one_line(member.key()), subject,
         hint.empty() && !known.empty() ? "; the keys here are " + one_line(join(known, ", "))
                                        : hint);
  }
}

int64_t whole_number(const nlohmann::json& value, int64_t most, std::string_view subject) {
  if (!value.is_number_unsigned() || value.get<uint64_t>() > static_cast<uint64_t>(most)) {
    fail("{} must be a whole number from 0 to {}, not {}", subject, most, quote_json(value));
  }
  return value.get<int64_t>();
}

std::string quote_json(const nlohmann::json& value) { return one_line(value.dump(), 60); }

}  // namespace assay::kernel
