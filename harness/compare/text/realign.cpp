#include "compare/text/realign.h"

#include "compare/align.h"
#include "compare/rounding/measured_bounds.h"
#include "compare/steps/line_feed.h"
#include "compare/text/log_figures.h"
#include "compare/text/window.h"

namespace assay {
namespace {

class LogLineSource {
 public:
  LogLineSource(ByteSource& source, const Reading& reading)
      : normalizer_(reading.steps, reading.paths),
        feed_([this, &source](Lines& out) { return normalizer_.read(source, kBlockBytes, out); }) {}

  bool next(AlignedRow& row) {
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

// Compares aligned lines in blocks. An expected line that has no partner is paired with itself, so
// that it adds nothing to the figures.
class AlignedLog {
 public:
  AlignedLog(const CompareContext& context, TableTracker tracker)
      : comparer_(context), tracker_(std::move(tracker)) {}

  void add(const AlignedRow* expected, const AlignedRow* actual) {
    if (!window_.cut_short)
      pending_.push_back({expected ? std::optional(*expected) : std::nullopt,
                          actual ? std::optional(*actual) : std::nullopt});
    if (expected) {
      const AlignedRow& partner = actual ? *actual : *expected;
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
               : OffsetPair());
      position += left.has_value();
    }
    position_ += expected_.count();
    expected_.clear();
    actual_.clear();
    pending_.clear();
  }

  void show(const std::optional<AlignedRow>& left, const std::optional<AlignedRow>& right,
            std::optional<OffsetPair> differs) {
    opened_ = opened_ || differs;
    const OffsetPair focus = differs.value_or(OffsetPair());
    if (left)
      window_.expected.push_back({left->line, ++identity_, excerpt_of(left->text, focus.expected)});
    identity_ += differs.has_value();
    if (right)
      window_.actual.push_back({right->line, identity_, excerpt_of(right->text, focus.actual)});
    if (!opened_ && window_.expected.size() > LineWindow::kLinesBefore) {
      window_.expected.erase(window_.expected.begin());
      window_.actual.erase(window_.actual.begin());
    }
    window_.cut_short =
        std::max(window_.expected.size(), window_.actual.size()) >= LineWindow::kLines;
  }

  LineComparer comparer_;
  TableTracker tracker_;
  LogFigures figures_;
  Lines expected_;
  Lines actual_;
  uint64_t position_ = 0;
  std::vector<std::pair<std::optional<AlignedRow>, std::optional<AlignedRow>>>
      pending_;  // to be shown
  WindowSides window_;
  size_t identity_ = 0;
  bool opened_ = false;
};

}  // namespace

void realign_lines(const Input& expected, const Input& actual, const CompareContext& context,
                   int64_t surplus, Findings& findings) {
  if (context.measured) context.measured->restart();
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
  LogLineSource left_lines(*left, context.reading);
  LogLineSource right_lines(*right, context.reading);
  AlignedLog log(
      context, BoundsFinder(context.policy, context.reading, context.calibration).table_tracker());
  align({[&](AlignedRow& row) { return left_lines.next(row); },
         [&](AlignedRow& row) { return right_lines.next(row); }, surplus,
         [&](const AlignedRow* one, const AlignedRow* other) { log.add(one, other); }});
  log.finish(findings);
}

}  // namespace assay
