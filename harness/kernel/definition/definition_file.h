// definition.yaml or definition.json: the keys of a FlashInfer-Bench Definition, and `tolerance`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "kernel/definition/definition.h"

namespace assay::kernel {

constexpr uint64_t kMostDefinitionBytes = 1'000'000;

// Returns nothing if it added to `mistakes`. `file` is the name that those give.
std::optional<Definition> parse_definition(std::string_view bytes, const std::string& file,
                                           Mistakes& mistakes);

}  // namespace assay::kernel
