// Checks on JSON that a user wrote. Each throws an Error that gives the cause but not the place.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace assay::kernel {

// Refuses a repeated key, of which the library would keep the last, and deep nesting. Objects come
// back sorted by key: keeping their order takes quadratic time.
nlohmann::json parse_strict_json(std::string_view text);

// `subject` is what the message calls `object`.
const nlohmann::json& member_of(const nlohmann::json& object, const std::string& key,
                                std::string_view subject);
std::string text_member_of(const nlohmann::json& object, const std::string& key,
                           std::string_view subject);
void allow_members(const nlohmann::json& object, const std::vector<std::string>& known,
                   std::string_view subject);

int64_t whole_number(const nlohmann::json& value, int64_t most, std::string_view subject);

// The value as a message quotes it.
std::string quote_json(const nlohmann::json& value);

}  // namespace assay::kernel
