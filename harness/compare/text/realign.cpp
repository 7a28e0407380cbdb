#include "compare/text/realign.h"

#include "compare/align.h"
#include "compare/rounding/measured_bounds.h"
#include "compare/steps/line_feed.h"
#include "compare/text/log_figures.h"
#include "compare/text/window.h"

namespace assay {
namespace {

class LooseLines {
 public:
  LooseLines(ByteSource& source, const Reading& reading)
      : normalizer_(reading.steps, reading.paths),
        feed_([this, &source](Lines& out) { return normalizer_.read(source, kBlockBytes, out); }) {}

  bool next(LooseRow& row) {
    if (cursor_.at_end()) {
      feed_.take_block(block_);
      cursor_ = LineCursor(block_);
      if (cursor_.at_end()) return false;
    }
    row.line = cursor_.number();
    row.raw = cursor_.masked();
    row.text = cursor_.take_line();
    return true;
  }

 private:
  Normalizer normalizer_;
  LineFeed feed_;
  Lines block_;
  LineCursor cursor_{block_};
};

// Gives each expected line its partner, or else itself, and compares those as blocks.
class AlignedLog {
 public:
  AlignedLog(const Terms& terms, TableTracker tracker)
      : comparer_(terms), tracker_(std::move(tracker)) {}

  void add(const LooseRow* expected, const LooseRow* actual) {
    if (!window_.cut_short)
      pending_.push_back({expected ? std::optional(*expected) : std::nullopt,
                          actual ? std::optional(*actual) : std::nullopt});
    if (expected) {
      const LooseRow& partner = actual ? *actual : *expected;
      expected_.append_line(expected->text, expected->line, expected->raw);
      actual_.append_line(partner.text, partner.line);
    }
    if (expected_.text().size() + actual_.text().size() > kBlockBytes || pending_.size() > 1024)
      flush();
  }

  void finish(Findings& findings) {
    flush();
    figures_.add_to(findings, !tracker_.gave_up());
    if (findings.evidence[kRejected] && opened_)
      findings.evidence[kRejected]->diff = diff_of(window_, true);
  }

 private:
  void flush() {
    const std::vector<TableRows> tables = tracker_.scan(expected_);
    const BlockPair blocks = {expected_, actual_, position_, tables};
    figures_.add(blocks, comparer_.compare_blocks(blocks));
    uint64_t position = position_;
    for (const auto& [left, right] : pending_) {
      if (window_.cut_short) break;
      show(left, right,
           left && right
               ? comparer_.first_difference(left->text, right->text, position, tables, kRejected)
               : Place());
      position += left.has_value();
    }
    position_ += expected_.count();
    expected_.clear();
    actual_.clear();
    pending_.clear();
  }

  void show(const std::optional<LooseRow>& left, const std::optional<LooseRow>& right,
            std::optional<Place> differs) {
    opened_ = opened_ || differs;
    const Place focus = differs.value_or(Place());
    if (left)
      window_.expected.push_back({left->line, ++identity_, excerpt_of(left->text, focus.expected)});
    identity_ += differs.has_value();
    if (right)
      window_.actual.push_back({right->line, identity_, excerpt_of(right->text, focus.actual)});
    if (!opened_ && window_.expected.size() > Window::kLinesBefore) {
      window_.expected.erase(window_.expected.begin());
      window_.actual.erase(window_.actual.begin());
    }
    window_.cut_short = std::max(window_.expected.size(), window_.actual.size()) >= Window::kLines;
  }

  LineComparer comparer_;
  TableTracker tracker_;
  LogFigures figures_;
  Lines expected_;
  Lines actual_;
  uint64_t position_ = 0;
  std::vector<std::pair<std::optional<LooseRow>, std::optional<LooseRow>>> pending_;  // to be shown
  WindowSides window_;
  size_t identity_ = 0;
  bool opened_ = false;
};

}  // namespace

void realign_lines(const Input& expected, const Input& actual, const Terms& terms, int64_t surplus,
                   Findings& findings) {
  if (terms.measured) terms.measured->restart();
  findings.tally = {};
  findings.worst.reset();
  findings.fields = {};
  findings.binary_lines = 0;
  const auto left = expected.again();
  const auto right = actual.again();
  if (!left || !right) {
    findings.note =
        "a long pipe cannot be read again to line up the rest, so there are no figures; compare "
        "files to get them";
    return;
  }
  LooseLines left_lines(*left, terms.reading);
  LooseLines right_lines(*right, terms.reading);
  AlignedLog log(terms,
                 BoundsFinder(terms.policy, terms.reading, terms.calibration).table_tracker());
  align({[&](LooseRow& row) { return left_lines.next(row); },
         [&](LooseRow& row) { return right_lines.next(row); }, surplus,
         [&](const LooseRow* one, const LooseRow* other) { log.add(one, other); }});
  log.finish(findings);
}

}  // namespace assay
