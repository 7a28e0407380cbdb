#include "diff/diff_text.h"

#include <algorithm>
#include <array>

#include "base/json_writing.h"
#include "base/text.h"
#include "diff/line_diff.h"
#include "report/html/html.h"
#include "report/html/markup.h"
#include "report/markdown/markup.h"
#include "report/wording.h"

namespace assay::diff {
namespace {

constexpr size_t kRowsInTerminal = 20;
constexpr size_t kRowsInPages = 200;
constexpr size_t kNamesInRemark = 5;

std::string label_in_list(const BenchmarkDiff& diff) {
  return diff.benchmark + (diff.mode.empty() ? "" : "/" + diff.mode);
}

struct Row {
  const BenchmarkDiff* diff;
  const FunctionChange* function;

  std::string place() const {
    return label_in_list(*diff) + (function->program.empty() ? "" : " " + function->program);
  }
  std::string title() const { return place() + ": " + function->name; }
  std::array<std::string, 4> cells() const {
    const bool has_both = function->reference && function->candidate;
    return {fmt::format("{:+}", function->growth()),
            has_both
                ? fmt::format("{} -> {}", function->reference_bytes(), function->candidate_bytes())
                : function->state(),
            one_line(place()), one_line(function->name)};
  }
};

// All that is said of one candidate.
struct Summary {
  std::string headline;
  std::vector<Row> rows;  // in the order of comes_before()
  std::vector<std::string> remarks;

  // The largest growths and the largest shrinkages, each with half of the room.
  std::vector<Row> largest(size_t room) const {
    const auto shrinks = [](const Row& row) { return row.function->growth() < 0; };
    const auto shrinking = static_cast<size_t>(std::ranges::count_if(rows, shrinks));
    const size_t for_growth =
        std::min(rows.size() - shrinking, room - std::min(shrinking, room / 2));
    std::vector<Row> shown;
    const auto take = [&](bool shrinkages, size_t until) {
      for (const Row& row : rows) {
        if (shrinks(row) == shrinkages && shown.size() < until) shown.push_back(row);
      }
    };
    take(false, for_growth);
    take(true, room);
    return shown;
  }
};

Summary summary_of(const std::vector<const BenchmarkDiff*>& diffs) {
  Summary summary;
  std::set<const CodeChange*> counted;
  std::set<std::string> read;
  std::set<std::string> changed;
  std::vector<std::string> only_data;
  std::map<std::string, std::vector<std::string>> problems;
  uint64_t bytes = 0;
  uint64_t realigned = 0;
  int64_t growth = 0;
  for (const BenchmarkDiff* diff : diffs) {
    const CodeChange* const change = diff->change.get();
    if (!change) {
      problems[diff->problem].push_back(label_in_list(*diff));
      continue;
    }
    read.insert(diff->benchmark);
    if (!change->changed.empty() || change->data_changed) changed.insert(diff->benchmark);
    if (!counted.insert(change).second) continue;
    if (change->changed.empty() && change->data_changed) only_data.push_back(label_in_list(*diff));
    bytes += change->reference_bytes;
    realigned += change->realigned;
    for (const FunctionChange& function : change->changed) {
      summary.rows.push_back({diff, &function});
      growth += function.growth();
    }
  }
  std::ranges::stable_sort(
      summary.rows, &FunctionChange::comes_before,
      [](const Row& row) -> auto& { return *row.function; });
  summary.headline = read.empty() ? "no machine code was read"
                                  : fmt::format("{} of {} changed", changed.size(),
                                                count_of(read.size(), "benchmark"));
  if (!summary.rows.empty()) {
    summary.headline += fmt::format(
        ": {}, {:+} bytes ({:+.2f}%)", count_of(summary.rows.size(), "function"), growth,
        100 * static_cast<double>(growth) / static_cast<double>(std::max<uint64_t>(bytes, 1)));
  }
  if (!only_data.empty())
    summary.remarks.push_back("only data differ in " + list_some(only_data, kNamesInRemark));
  if (realigned > 0)
    summary.remarks.push_back("only the padding differs in " + count_of(realigned, "function"));
  for (const auto& [problem, names] : problems)
    summary.remarks.push_back(
        fmt::format("not read: {}: {}", list_some(names, kNamesInRemark), problem));
  return summary;
}

std::vector<Summary> summaries_of(const std::vector<BenchmarkDiff>& diffs) {
  std::map<std::string, std::vector<const BenchmarkDiff*>> by_candidate;
  for (const BenchmarkDiff& diff : diffs) by_candidate[diff.candidate].push_back(&diff);
  if (by_candidate.empty()) return {summary_of({})};
  std::vector<Summary> summaries;
  for (const auto& [candidate, own] : by_candidate) {
    Summary& summary = summaries.emplace_back(summary_of(own));
    if (by_candidate.size() > 1) summary.headline = candidate + ": " + summary.headline;
  }
  return summaries;
}

std::string rest_of(const Summary& summary, size_t room) {
  return summary.rows.size() <= room
             ? ""
             : fmt::format("and {} more, which --json lists", summary.rows.size() - room);
}

// The titles and lines of the largest diffs, each cut to a length that a page can hold.
std::vector<std::pair<std::string, std::vector<std::string>>> diffs_for_page(
    const Summary& summary) {
  constexpr size_t kMostLines = 300;
  constexpr uint64_t kMostBytes = 100'000;  // two unlike functions take quadratic time
  std::vector<std::pair<std::string, std::vector<std::string>>> diffs;
  for (const Row& row :
       std::span(summary.rows).first(std::min(summary.rows.size(), kDiffsInPages))) {
    const Function some =
        row.function->candidate.value_or(row.function->reference.value_or(Function()));
    if (some.text.empty() || some.bytes > kMostBytes) continue;
    std::vector<std::string> lines = line_diff(*row.function);
    if (lines.size() > kMostLines) {
      lines.resize(kMostLines);
      lines.emplace_back("... assay diff --function shows the rest");
    }
    diffs.emplace_back(row.title(), std::move(lines));
  }
  return diffs;
}

// `line` is from line_diff(), as in the next function.
std::string painted(const std::string& line, const Palette& palette) {
  if (line[0] == '-') return palette.bad(line);
  return line[0] == '+' ? palette.good(line) : line;
}

const char* html_tag_of(const std::string& line) {
  if (line[0] == '-') return "del";
  return line[0] == '+' ? "ins" : "div";
}

Json function_json(const FunctionChange& function) {
  return {{"name", function.name},
          {"program", text_or_null(function.program)},
          {"state", function.state()},
          {"reference_bytes", function.reference_bytes()},
          {"candidate_bytes", function.candidate_bytes()}};
}

}  // namespace

std::string render_list(const std::vector<BenchmarkDiff>& diffs, const std::string& command) {
  std::string text;
  for (const Summary& summary : summaries_of(diffs)) {
    text += printable(summary.headline) + "\n";
    const std::vector<Row> rows = summary.largest(kRowsInTerminal);
    std::array<size_t, 3> widths = {};
    for (const Row& row : rows) {
      for (size_t i = 0; i < widths.size(); ++i)
        widths[i] = std::max(widths[i], row.cells()[i].size());
    }
    for (const Row& row : rows) {
      const auto [growth, sizes, place, name] = row.cells();
      text += fmt::format("  {:>{}}  {:>{}}   {:<{}}   {}\n", growth, widths[0], sizes, widths[1],
                          place, widths[2], name);
    }
    if (const std::string rest = rest_of(summary, kRowsInTerminal); !rest.empty())
      text += "  " + rest + "\n";
    for (const std::string& remark : summary.remarks)
      text += "  " + replace_all(printable(trim(remark)), "\n", "\n      ") + "\n";
    const auto first = std::ranges::find_if(summary.rows, [](const Row& row) {
      return row.function->reference && row.function->candidate;
    });
    if (first == summary.rows.end()) continue;
    text += printable(fmt::format(
        "next: {} {}{} --function {}\n", command, shell_quote(label_in_list(*first->diff)),
        contains(command, "--against") ? "" : " --candidate " + shell_quote(first->diff->candidate),
        shell_quote(first->function->name)));
  }
  return text;
}

std::string render_function(const std::vector<BenchmarkDiff>& diffs, const std::string& name,
                            const Palette& palette) {
  const auto is_exact = [&](const Row& row) {
    const std::string& whole = row.function->name;
    return whole == name || whole.starts_with(name + "(") || whole.starts_with(name + " ");
  };
  std::string text;
  bool any = false;
  for (const Summary& summary : summaries_of(diffs)) {
    const bool has_exact = std::ranges::any_of(summary.rows, is_exact);
    for (const Row& row : summary.rows) {
      if (has_exact ? !is_exact(row) : !contains(row.function->name, name)) continue;
      any = true;
      text += palette.strong(printable(fmt::format("{} with {}, {}", row.title(),
                                                   row.diff->candidate, row.cells()[1]))) +
              "\n";
      for (const std::string& line : line_diff(*row.function))
        text += painted(line, palette) + "\n";
    }
    for (const std::string& remark : summary.remarks) text += printable(trim(remark)) + "\n";
  }
  return any ? text
             : printable(
                   fmt::format("{}no function that changed has '{}' in its name\n", text, name));
}

std::string render_markdown(const std::vector<BenchmarkDiff>& diffs) {
  std::string text;
  for (const Summary& summary : summaries_of(diffs)) {
    text += "## " + markdown_inline(summary.headline) + "\n\n";
    if (!summary.rows.empty())
      text += "| bytes | size | benchmark | function |\n|--:|--:|---|---|\n";
    for (const Row& row : summary.largest(kRowsInPages)) {
      for (const std::string& cell : row.cells()) text += "| " + markdown_inline(cell) + " ";
      text += "|\n";
    }
    text += "\n" + rest_of(summary, kRowsInPages) + "\n\n";
    for (const std::string& remark : summary.remarks) text += markdown_inline(remark) + "\n\n";
    for (const auto& [title, lines] : diffs_for_page(summary)) {
      text += "### " + markdown_inline(title) + "\n\n" +
              markdown_block(join(lines, "\n") + "\n", "diff") + "\n";
    }
  }
  return text;
}

std::string render_html(const std::vector<BenchmarkDiff>& diffs) {
  std::string body;
  for (const Summary& summary : summaries_of(diffs)) {
    body += "<section><h2>" + html_text(summary.headline) + "</h2>";
    std::vector<std::array<std::string, 4>> table = {{"bytes", "size", "benchmark", "function"}};
    for (const Row& row : summary.largest(kRowsInPages)) table.push_back(row.cells());
    if (table.size() > 1)
      body += html_table(table) + "<p>" + rest_of(summary, kRowsInPages) + "</p>";
    for (const std::string& remark : summary.remarks)
      body += "<pre>" + html_text(remark) + "</pre>";
    for (const auto& [title, lines] : diffs_for_page(summary)) {
      std::string markup = R"(<div class="diff">)";
      for (const std::string& line : lines)
        markup += fmt::format("<{0}>{1}</{0}>", html_tag_of(line), html_text(line));
      body += html_figure(title, markup + "</div>");
    }
    body += "</section>\n";
  }
  return html_page("What changed in the machine code", body);
}

Json to_json(const std::vector<BenchmarkDiff>& diffs) {
  Json read = Json::array();
  Json unread = Json::array();
  for (const BenchmarkDiff& diff : diffs) {
    Json entry = {{"benchmark", diff.benchmark},
                  {"mode", text_or_null(diff.mode)},
                  {"candidate", diff.candidate}};
    if (diff.change) {
      entry.update({{"functions", diff.change->functions},
                    {"data_changed", diff.change->data_changed},
                    {"realigned", diff.change->realigned},
                    {"changed", json_list(diff.change->changed, function_json)}});
    } else {
      entry["reason"] = diff.problem;
    }
    (diff.change ? read : unread).push_back(std::move(entry));
  }
  return {{"benchmarks", read}, {"not_read", unread}};
}

}  // namespace assay::diff
