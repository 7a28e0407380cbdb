// A line on standard error, for what the user must hear at once from code that has no console.
#pragma once

#include <string_view>

namespace assay {

// Never fails, and may be called from any thread.
void print_notice(std::string_view message);

}  // namespace assay
