// Escapes any text as GitHub-flavoured Markdown that shows just that text.
#pragma once

#include <string>
#include <string_view>

#include "model/comparison.h"
#include "report/diff_window.h"

namespace assay {

// The text on one line, safe in a table cell and at the start of a line. It makes no link, and
// mentions no user.
std::string markdown_inline(std::string_view text);

// Whole lines, inside a fence that the text cannot close.
std::string markdown_block(std::string_view text, std::string_view language);

// A `diff` block with raw line numbers. Then the worst pair, or the table of fields.
std::string markdown_diff(const Comparison& comparison, size_t most_lines = kWholeDiff);

}  // namespace assay
