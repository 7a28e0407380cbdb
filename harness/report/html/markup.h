// What the parts of the HTML page share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "model/report.h"

namespace assay {

// Printable, and safe both in an element and in an attribute between double quotes.
std::string html_text(std::string_view text);

// A command to copy. The keyboard can reach it, which selects it.
std::string html_command(std::string_view command);

// The verdict's name, with a sign that tells its grade without colour.
std::string html_badge(const Result& result);

// "result=hotspot:check:clang". It names the same result in the page of any run.
std::string html_result_id(const Result& result);

// A link that opens the result.
std::string html_result_link(const Result& result, std::string_view title);

// Empty if `body` is. `title` is text and `body` is markup.
std::string html_figure(std::string_view title, std::string_view body);

// The first row is the heading.
template <class Row>
std::string html_table(const std::vector<Row>& rows) {
  std::string html = R"(<div class="scrolls"><table>)";
  for (const Row& row : rows) {
    html += "<tr>";
    for (const std::string& cell : row) {
      html += fmt::format("<{0}>{1}</{0}>", &row == &rows.front() ? "th" : "td", html_text(cell));
    }
    html += "</tr>";
  }
  return html + "</table></div>";
}

}  // namespace assay
