#include "report/html/matrix.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/signature.h"
#include "report/html/detail_budget.h"
#include "report/html/groups.h"
#include "report/html/markup.h"
#include "report/html/news_cards.h"
#include "report/order.h"
#include "report/remarks.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kMatrixBytes = 8'500'000;
// Rows come in blocks, of the CSS class "group". The browser lays out only the blocks in view.
constexpr size_t kRowsInBlock = 40;

using Tags = std::set<std::string>;

const char* caveat_tag(RemarkKind kind) {
  if (kind == RemarkKind::kPin) return "pinned";
  return kind == RemarkKind::kTolerance ? "tolerance" : "warning";
}

// The CSS class that lays out this many columns of candidates, after a blank.
const char* layout_class(size_t columns) {
  constexpr size_t kMostSideBySide = 4;
  if (columns > kMostSideBySide) return " stacked";
  return columns > 1 ? "" : " single";
}

// What the filter can ask for beside a verdict.
std::vector<Tags> tags_of(const Report& report, const News& news) {
  std::vector<Tags> tags(report.results.size());
  for (const NewsList& list : news.lists) {
    for (const NewsItem& item : list.items) {
      for (const size_t i : item.results) tags[i].insert(news_tag(list.kind));
    }
  }
  for (size_t i = 0; i < tags.size(); ++i) {
    const Result& result = report.results[i];
    if (is_slower(result)) tags[i].insert("slower");
    for (const Remark& remark : caveats_of(result)) tags[i].insert(caveat_tag(remark.kind));
  }
  return tags;
}

std::string html_filter(const Report& report, const std::vector<Group>& groups,
                        const std::vector<Tags>& tags) {
  std::string html =
      R"(<div class="filter"><input id="search" type="search" )"
      R"(placeholder="Filter by name, verdict or error; &quot;quotes&quot; match a whole name" aria-label="Filter">)"
      R"(<output id="shown"></output><div class="chips">)";
  const auto add_chip = [&](std::string_view tag, std::string_view style, size_t count) {
    html += fmt::format(
        R"(<button class="{1}" data-tag="{0}" aria-pressed="false">{0} <b>{2}</b></button>)", tag,
        style, count);
  };
  std::map<std::string_view, std::pair<Grade, size_t>> words;
  for (const Result& result : report.results) {
    auto& [worst, count] = words.try_emplace(verdict_word(result), Grade::kPassed, 0).first->second;
    worst = std::min(worst, grade_of(result));
    ++count;
  }
  for (size_t i = 0; i < names_of(Grade()).size(); ++i) {
    for (const auto& [word, tally] : words) {
      if (tally.first == static_cast<Grade>(i)) add_chip(word, name_of(tally.first), tally.second);
    }
  }
  std::map<std::string_view, size_t> others;
  for (const Tags& each : tags) {
    for (const std::string_view tag : each) ++others[tag];
  }
  for (const auto& [tag, count] : others) add_chip(tag, "plain", count);
  // These show only while they are pressed.
  for (size_t i = 0; i < std::min(groups.size(), kMostGroupsInPage); ++i) {
    html += fmt::format(
        R"(<button class="plain of-group" data-tag="{}" aria-pressed="false">{} <b>{}</b></button>)",
        group_tag(report, groups[i]), html_text(one_line(groups[i].signature, 60)),
        groups[i].results.size());
  }
  return html + "</div></div>";
}

// `column` is from 0. The filter reads the verdict and the tags from the cell's <b> elements.
std::string html_cell(const Result& result, size_t column, const Tags& tags,
                      const std::string& group) {
  const size_t longest = result.failure ? kLongestSignature : 120;
  std::string html = fmt::format(
      R"(<a class="cell" href="#{}" style="--at:{}"{}><small>{}</small>{})", html_result_id(result),
      column + 2, group.empty() ? "" : " data-group=\"" + group + "\"",
      html_text(display_name(result.candidate.value_or(""))), html_badge(result));
  if (result.moved) html += fmt::format(R"(<b class="tag">moved: {}</b>)", name_of(*result.moved));
  for (const std::string& tag : tags) html += fmt::format(R"(<b class="tag {0}">{0}</b>)", tag);
  return html + "<span>" + html_text(one_line(describe_in_brief(result), longest)) + "</span></a>";
}

// The filter matches a name in quotes against the benchmark's too.
std::string html_row_start(const Result& result) {
  const std::string title = title_of(result, false), benchmark = display_name(result.benchmark);
  return fmt::format(R"(<div class="row"{}><strong>{}</strong>)",
                     title == benchmark ? "" : " data-benchmark=\"" + html_text(benchmark) + "\"",
                     html_text(title));
}

// The results of each benchmark and mode, in the order of each row's most urgent.
std::vector<std::vector<size_t>> matrix_rows(const Report& report,
                                             const std::vector<size_t>& order) {
  std::map<std::pair<std::string_view, std::string_view>, size_t> places;
  std::vector<std::vector<size_t>> rows;
  for (const size_t i : order) {
    const Result& result = report.results[i];
    const auto [place, added] = places.try_emplace({result.benchmark, result.mode}, rows.size());
    if (added) rows.emplace_back();
    rows[place->second].push_back(i);
  }
  for (std::vector<size_t>& row : rows) std::ranges::sort(row);
  return rows;
}

}  // namespace

std::string html_matrix(const Report& report, const std::vector<Group>& groups, const News& news,
                        const std::vector<Past>& pasts) {
  const std::vector<size_t> order = by_urgency(report, news);
  const std::vector<Tags> tags = tags_of(report, news);
  std::vector<std::string> columns = report.candidates, cells;
  std::vector<std::string> group_tags(report.results.size());
  for (const Group& group : groups) {
    const std::string tag = group_tag(report, group);
    for (const size_t i : group.results) group_tags[i] = tag;
  }
  constexpr size_t kBytesOfGroup = 1000;
  size_t room = kMatrixBytes - kBytesOfGroup * std::min(groups.size(), kMostGroupsInPage);
  for (const Result& result : report.results) {
    const std::string name = result.candidate.value_or(report.reference);
    const size_t column = std::ranges::find(columns, name) - columns.begin();
    if (column == columns.size()) columns.push_back(name);
    cells.push_back(html_cell(result, column, tags[cells.size()], group_tags[cells.size()]));
    room -= std::min(
        room, cells.back().size() + html_row_start(result).size() + html_result_id(result).size());
  }
  const std::vector<std::string> details = html_details(report, news, pasts, room);

  std::string html = html_filter(report, groups, tags);
  html += fmt::format(
      R"(<div class="matrix{}" style="--columns:{}"><div class="head"><span>benchmark</span>)",
      layout_class(columns.size()), std::max<size_t>(columns.size(), 1));
  for (const std::string& name : columns)
    html += "<span>" + html_text(display_name(name)) + "</span>";
  size_t count = 0;
  for (const std::vector<size_t>& row : matrix_rows(report, order)) {
    if (count++ % kRowsInBlock == 0) html += R"(</div><div class="group">)";
    html += html_row_start(report.results[row[0]]);
    for (const size_t i : row) html += cells[i];
    // With scripts on, a browser keeps what is in <noscript> as mere text, which costs next to
    // nothing until report.js opens it. With scripts off, it is shown when its link is followed.
    for (const size_t i : row) {
      html += fmt::format(R"(<div class="detail" id="{}"><noscript>{}</noscript></div>)",
                          html_result_id(report.results[i]), details[i]);
    }
    html += "</div>\n";
  }
  return html + R"(</div><p id="nothing" hidden>No result matches the filter.</p></div>)";
}

}  // namespace assay
