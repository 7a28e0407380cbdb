#include "compare/arrays/array_comparer.h"

#include "compare/arrays/array_layout.h"
#include "compare/arrays/raw_floats.h"

namespace assay {
namespace {

class ElementComparer {
 public:
  ElementComparer(const ArrayLayout& layout, Format format, const Policy& policy,
                  Findings& findings)
      : layout_(layout),
        is_bytes_(format == Format::kBytes),
        policy_(policy),
        findings_(findings) {}

  // Two pieces that start at the element `index`. Compares the whole elements that both have.
  void compare(std::string_view expected, std::string_view actual, uint64_t index) {
    const size_t width = layout_.width;
    const size_t size = std::min(expected.size(), actual.size()) / width * width;
    for (size_t at = 0; !has_seen_enough(); at += width) {
      at += common_prefix_size(expected.substr(at), actual.substr(at)) / width * width;
      if (at >= size) return;
      const Level level = judge(expected.data() + at, actual.data() + at, index + at / width);
      keep_evidence(level, expected.data() + at, actual.data() + at, index + at / width);
    }
  }

 private:
  static constexpr size_t kMostDiffLines = 10;

  // Bytes have no figures to add up.
  bool has_seen_enough() const {
    const auto& rejected = findings_.evidence[kRejected];
    return is_bytes_ && rejected && rejected->diff.size() >= kMostDiffLines;
  }

  Level judge(const char* expected, const char* actual, uint64_t index) {
    findings_.difference = is_bytes_ ? Difference::kText : Difference::kNumeric;
    if (is_bytes_) return kRejected;
    const bool tolerant = policy_.kind == PolicyKind::kTolerance;
    const Token left = layout_.element(expected, expected_text_);
    const Token right = layout_.element(actual, actual_text_);
    const NumberPair pair(left, right);
    Level level = tolerant ? kDiffers : kRejected;
    if (!pair.has_equal_values()) {
      pair.add_error(findings_.tally, index);
      level = tolerant && pair.is_within(policy_.bounds, policy_) ? kUnequal : kRejected;
    }
    ++findings_.tally.numbers.differing;
    findings_.tally.refused_integers +=
        level == kRejected && pair.both_integers() && !policy_.integers;
    findings_.tally.numbers.failing += level == kRejected;
    return level;
  }

  std::string show(const char* element) const {
    return is_bytes_ ? fmt::format("0x{:02x}", static_cast<unsigned char>(*element))
                     : layout_.show(element);
  }

  void keep_evidence(Level level, const char* expected, const char* actual, uint64_t index) {
    for (size_t lower = 0; lower <= level; ++lower) {
      std::optional<Evidence>& evidence = findings_.evidence[lower];
      if (evidence && evidence->diff.size() >= kMostDiffLines) continue;
      const std::string left = show(expected);
      const std::string right = show(actual);
      if (!evidence) evidence = {.first = {.index = index, .expected = left, .actual = right}};
      evidence->diff.push_back({DiffSign::kRemoved, index, left, {{0, left.size()}}});
      evidence->diff.push_back({DiffSign::kAdded, index, right, {{0, right.size()}}});
    }
  }

  const ArrayLayout& layout_;
  bool is_bytes_;
  const Policy& policy_;
  Findings& findings_;
  std::string expected_text_;
  std::string actual_text_;
};

}  // namespace

Findings compare_arrays(ByteSource& expected, ByteSource& actual, Format format,
                        const Policy& policy, const Tuning& tuning) {
  const ArrayLayout left = read_layout(expected, format);
  const ArrayLayout right = read_layout(actual, format);
  const bool comparable = left.description == right.description;
  Findings findings;
  ElementComparer comparer(left, format, policy, findings);

  const size_t block = (tuning.block_bytes + 7) / 8 * 8;
  Buffer left_block;
  Buffer right_block;
  uint64_t left_bytes = 0;
  uint64_t right_bytes = 0;
  const auto read_block = [&](ByteSource& source, Buffer& buffer, uint64_t& total) {
    buffer.resize(0);
    buffer.resize(source.read(buffer.room(block)));
    total += buffer.size();
  };
  const bool is_raw = format == Format::kFloat32 || format == Format::kFloat64;
  std::array<RawFloatCheck, 2> checks = {RawFloatCheck(left.width), RawFloatCheck(right.width)};
  do {
    const uint64_t index = left_bytes / left.width;
    read_block(expected, left_block, left_bytes);
    read_block(actual, right_block, right_bytes);
    if (is_raw) {
      checks[0].add(left_block.view());
      checks[1].add(right_block.view());
    }
    if (comparable) comparer.compare(left_block.view(), right_block.view(), index);
  } while (left_block.size() == block || right_block.size() == block);

  findings.tokens = {left_bytes / left.width, right_bytes / right.width};
  findings.tally.merge({.profile = {.length = findings.tokens.expected}});
  findings.expected_numbers = findings.tokens.expected;
  for (const RawFloatCheck& check : checks) {
    const auto doubt = check.doubt();
    if (!doubt || findings.tally.numbers.differing == 0) continue;
    if (!findings.evidence[kRejected]) findings.evidence[kRejected] = findings.evidence[kDiffers];
    findings.reject(Difference::kText, {}, *doubt);
  }
  if (!comparable) {
    findings.reject(Difference::kStructure,
                    {.expected = left.description, .actual = right.description},
                    fmt::format("the arrays are {} and {}", left.description, right.description));
  } else if (left_bytes != right_bytes) {
    findings.reject(format == Format::kBytes ? Difference::kText : Difference::kStructure,
                    {.index = std::min(left_bytes, right_bytes) / left.width},
                    fmt::format("the data are {} and {} bytes long", left_bytes, right_bytes));
  } else {
    left.check_size(left_bytes);
    if (left.header != right.header && policy.kind == PolicyKind::kExact) {
      findings.reject(Difference::kNonSemantic, {}, "the npy headers are written differently");
    }
    if (left.header != right.header) {
      findings.difference = std::max(findings.difference, Difference::kNonSemantic);
    }
  }
  return findings;
}

}  // namespace assay
