#include "report/html/comparison.h"

#include "report/comparison_text.h"
#include "report/diff_window.h"
#include "report/html/markup.h"
#include "report/html/plots.h"
#include "report/remarks.h"

namespace assay {
namespace {

std::string html_diff_row(const DiffRow& row, size_t most_marks) {
  std::string text;
  for (const TextPiece& piece : row.pieces) {
    if (piece.marked && most_marks-- == 0) {
      text += "…";
      break;
    }
    text += piece.marked ? "<mark>" + html_text(piece.text) + "</mark>" : html_text(piece.text);
  }
  const char* element = row.sign == DiffSign::kRemoved ? "del"
                        : row.sign == DiffSign::kAdded ? "ins"
                                                       : "div";
  return fmt::format("<{0}><i>{1} {2}</i><span>{3}</span></{0}>", element, row.line,
                     name_of(row.sign), text);
}

std::string html_diff(const Comparison& comparison, SideNames sides, bool full) {
  const DiffWindow window = window_of(comparison, full ? kWholeDiff : 2);
  if (window.rows.empty()) return "";
  std::string html =
      fmt::format(R"(<div class="diff"><header>{} <span>- {}, + {}</span></header>)",
                  comparison.first ? html_text(describe_place(*comparison.first)) : "",
                  sides.expected, sides.actual);
  for (const DiffRow& row : window.rows) html += html_diff_row(row, full ? SIZE_MAX : 2);
  return html + "</div>";
}

}  // namespace

std::string html_comparison(const Result& result, const Comparison& comparison, bool full) {
  const SideNames sides = sides_of(result, comparison);
  std::string html = fmt::format("<h4>{} against {}</h4><p>{}</p>", sides.expected, sides.actual,
                                 html_text(describe_figures(comparison)));
  if (!comparison.note.empty()) html += "<p>" + html_text(one_line(comparison.note, 600)) + "</p>";
  html += html_diff(comparison, sides, full);
  if (!full || comparison.difference == Difference::kStructure || comparison.profile.empty())
    return html;
  const bool array = comparison.first && comparison.first->index;
  return html + R"(<div class="pair">)" +
         html_figure("Where the relative error lies",
                     plot_error_places(comparison.profile, array ? "element" : "line")) +
         html_figure("How it is distributed", plot_error_sizes(comparison.profile)) + "</div>";
}

}  // namespace assay
