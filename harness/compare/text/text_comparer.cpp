#include "compare/text/text_comparer.h"

#include <algorithm>

#include "compare/same_bytes.h"
#include "compare/text/pipeline.h"
#include "compare/text/realign.h"
#include "compare/text/window.h"

namespace assay {
namespace {

// A source whose next block can be looked at before it is read.
class Lookahead : public ByteSource {
 public:
  explicit Lookahead(ByteSource& source) : source_(source) {}

  // Gives up the last block, and returns the next.
  std::string_view next_block(size_t bytes) {
    buffer_.resize(0);
    return extend_block(bytes);
  }

  std::string_view extend_block(size_t bytes) {
    const size_t count = ended_ ? 0 : source_.read(buffer_.room(bytes));
    buffer_.resize(buffer_.size() + count);
    ended_ = count < bytes;
    return unread_ = buffer_.view();
  }

  bool ended() const { return ended_; }

  size_t read(std::span<char> into) override {
    const size_t count = unread_.copy(into.data(), into.size());
    unread_.remove_prefix(count);
    return count + (ended_ ? 0 : source_.read(into.subspan(count)));
  }

  std::optional<uint64_t> size() const override { return source_.size(); }
  void read_at(uint64_t offset, std::span<char> into) const override {
    source_.read_at(offset, into);
  }

 private:
  ByteSource& source_;
  Buffer buffer_;
  std::string_view unread_;
  bool ended_ = false;
};

// The first raw line that differs, which is the first that `exact` rejects.
Evidence first_raw_difference(const Normalizer& before, Lookahead& left, Lookahead& right,
                              bool at_start) {
  // The line may run on past the block.
  constexpr size_t kMoreThanIsShown = 1024;
  std::string expected(left.extend_block(kMoreThanIsShown));
  std::string actual(right.extend_block(kMoreThanIsShown));
  const size_t mark = std::max(byte_order_mark_size(expected), byte_order_mark_size(actual));
  if (!at_start || common_prefix_size(expected, actual) >= mark) {
    expected = StreamDecoder(before.decoder()).decode(expected, left.ended());
    actual = StreamDecoder(before.decoder()).decode(actual, right.ended());
  }
  const size_t common = common_prefix_size(expected, actual);
  const std::string start =
      std::string(before.unfinished_line()).append(expected.substr(0, common));
  const std::string line_start = start.substr(start.rfind('\n') + 1);
  const std::string lines_before =
      replace_all(start.substr(0, start.size() - line_start.size()), "\r\n", "\n");
  const uint64_t number =
      before.next_line_number() + count_newlines(with_returns_as_line_ends(lines_before));

  const uint64_t column = column_of(line_start + expected.substr(common), line_start.size());
  Evidence evidence = {.first = {.column = column}};
  WindowSides window;
  const auto describe = [&](std::string_view block, std::optional<uint64_t>& line,
                            std::optional<std::string>& text, std::vector<WindowLine>& side) {
    const std::string_view rest = block.substr(common);
    if (line_start.empty() && rest.empty()) return;
    line = number;
    text = excerpt_of(line_start + std::string(rest.substr(0, rest.find('\n'))), line_start.size());
    side.push_back({number, &side == &window.actual, *text});
  };
  describe(expected, evidence.first.expected_line, evidence.first.expected, window.expected);
  describe(actual, evidence.first.actual_line, evidence.first.actual, window.actual);
  evidence.diff = diff_of(window, true);
  return evidence;
}

// The findings for two outputs with the same bytes. It reads only far enough to learn whether the
// steps leave anything, and whether their scopes close.
Findings findings_of_same(ByteSource& source, Normalizer normalizer, const Tuning& tuning) {
  Findings findings;
  const auto undecided = [](const StepFilter& step) { return step.scope().undecided(); };
  normalizer.for_each_block(source, [&](const Lines& lines) {
    findings.tokens.actual = findings.tokens.expected += count_words(lines.text());
    return tuning.count_all_tokens || findings.tokens.expected == 0 ||
           std::ranges::any_of(normalizer.steps(), undecided);
  });
  findings.unclosed_scope = normalizer.unclosed_scope();
  return findings;
}

}  // namespace

Findings compare_text(Input& expected, Input& actual, const CompareContext& context) {
  const Reading& reading = context.reading;
  const Policy& policy = context.policy;
  const Tuning& tuning = context.tuning;
  Normalizer shared(reading.steps, reading.paths);
  if (known_to_be_same(expected, actual, tuning)) {
    return findings_of_same(expected, std::move(shared), tuning);
  }

  // As long as the raw bytes are equal, one normalizer serves both sides.
  Lookahead left(expected);
  Lookahead right(actual);
  const uint64_t larger = std::max(expected.size().value_or(tuning.block_bytes),
                                   actual.size().value_or(tuning.block_bytes));
  const size_t bytes =
      std::max(kLongestByteOrderMark, std::min<size_t>(tuning.block_bytes, larger + 1));
  Findings findings;
  uint64_t position = 0;
  Lines lines;
  TableTracker tables = BoundsFinder(policy, reading, context.calibration).table_tracker();
  bool at_start = true;
  for (std::string_view block; !context.calibration.negates() &&
                               (block = left.next_block(bytes)) == right.next_block(bytes);
       at_start = false) {
    shared.feed(block, left.ended(), lines);
    position += lines.count();
    tables.scan(lines);
    if (counts_numbers(policy)) findings.expected_numbers += count_numbers_in(lines.text());
    findings.tokens.actual = findings.tokens.expected += count_words(lines.text());
    if (left.ended()) {
      findings.unclosed_scope = shared.unclosed_scope();
      return findings;
    }
  }

  std::optional<Evidence> raw;
  if (policy.kind == PolicyKind::kExact) raw = first_raw_difference(shared, left, right, at_start);
  findings.difference = Difference::kNonSemantic;
  TextSide left_side = {left, shared};
  TextSide right_side = {right, std::move(shared)};
  const int64_t surplus =
      compare_in_parallel(left_side, right_side, context, position, tables, findings);
  if (surplus != 0) realign_lines(expected, actual, context, surplus, findings);
  findings.unclosed_scope = left_side.normalizer.unclosed_scope();
  if (!findings.unclosed_scope) findings.unclosed_scope = right_side.normalizer.unclosed_scope();
  for (size_t i = 0; i < reading.steps.size() && !findings.reopened_scope; ++i) {
    if (left_side.normalizer.steps()[i].scope().reopened() !=
        right_side.normalizer.steps()[i].scope().reopened()) {
      findings.reopened_scope = i;
    }
  }

  std::optional<Evidence>& rejected = findings.evidence[kRejected];
  if (raw && !(rejected && rejected->first.expected_line == raw->first.expected_line &&
               rejected->first.actual_line == raw->first.actual_line)) {
    rejected = std::move(raw);
  }
  if (policy.kind == PolicyKind::kExact && findings.difference == Difference::kNonSemantic) {
    findings.note = "the bytes differ, but only in what the policy 'normalized' would leave out";
  }
  return findings;
}

}  // namespace assay
