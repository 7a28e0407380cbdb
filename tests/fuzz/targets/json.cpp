// Two JSON documents. If they agree, a plain parser must find them equal.
#include <nlohmann/json.hpp>

#include "fuzz/fields.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) {
  const std::string_view expected = take_file(bytes);
  if (!check_fields(expected, bytes, {Format::kJson}).agree) return;
  const auto left = nlohmann::json::parse(expected, nullptr, false);
  const auto right = nlohmann::json::parse(bytes, nullptr, false);
  require(left.is_discarded() || right.is_discarded() || left == right,
          "different documents have different fields");
}

}  // namespace assay::fuzz
