#include "report/html/comparison.h"

#include "report/comparison_text.h"
#include "report/diff_window.h"
#include "report/field_table.h"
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
  const char* element = "div";
  if (row.sign == DiffSign::kRemoved) element = "del";
  if (row.sign == DiffSign::kAdded) element = "ins";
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

// Where in each of the worst fields the error lies or, if none has a plot, in the whole output.
std::string html_error_places(const Comparison& comparison) {
  std::string html;
  for (const FieldFigures& field : comparison.fields) {
    const char* const unit = field.worst && field.worst->is_element() ? "element" : "row";
    html += html_figure("Where the relative error lies in " + title_of(field, comparison),
                        plot_error_places(field.profile, unit));
  }
  const bool array = comparison.first && comparison.first->is_element();
  if (!html.empty() || (array && !comparison.first->field.empty())) return html;
  return html_figure("Where the relative error lies",
                     plot_error_places(comparison.profile, array ? "element" : "line"));
}

}  // namespace

std::string html_comparison(const Result& result, const Comparison& comparison, bool full) {
  const SideNames sides = sides_of(result, comparison);
  std::string html = fmt::format("<h4>{} against {}</h4><p>{}</p>", sides.expected, sides.actual,
                                 html_text(describe_figures(comparison)));
  if (!comparison.note.empty()) html += "<p>" + html_text(one_line(comparison.note, 600)) + "</p>";
  html += html_diff(comparison, sides, full);
  if (const std::string worst = describe_worst(comparison); !worst.empty())
    html += "<p>" + html_text(worst) + "</p>";
  if (!comparison.fields.empty())
    html += html_table(field_table(comparison, full ? comparison.fields.size() : 1));
  const bool has_figures = comparison.difference != Difference::kStructure || comparison.worst;
  if (!full || !has_figures || comparison.profile.empty()) return html;
  return html + R"(<div class="pair">)" + html_error_places(comparison) +
         html_figure("How it is distributed", plot_error_sizes(comparison.profile)) + "</div>";
}

}  // namespace assay
