#include "compare/fields/row_comparer.h"

#include <algorithm>
#include <cstring>

#include "compare/fields/usual_floats.h"
#include "compare/numbers/plain_number.h"
#include "compare/rounding/measured_bounds.h"

namespace assay {
namespace {

// No ruling means that the two are not both numbers. `describe` is called only if it is needed.
template <class Describe>
void add_pair(SectionFindings& found, size_t column, uint64_t row,
              const std::optional<Ruling>& ruling, Describe describe) {
  SectionFindings::Column& figures = found.column(column);
  found.difference = std::max(found.difference, ruling ? Difference::kNumeric : Difference::kText);
  if (ruling && figures.tally.add(*ruling, row)) figures.worst = describe();
  if (!ruling && figures.texts++ == 0) figures.first_text = describe();
  for (size_t level = 0; level <= (ruling ? ruling->level : kRejected); ++level) {
    if (found.first[level].size() < SectionFindings::kShownPairs)
      found.first[level].push_back(describe());
  }
}

bool needs_only_figures(const SectionFindings& found, const Allowance& allowance) {
  return allowance.tolerant && !allowance.negated && !allowance.is_measured &&
         found.difference >= Difference::kNumeric &&
         found.first[kUnequal].size() == SectionFindings::kShownPairs;
}

[[gnu::always_inline]] inline bool add_usual_cells(const Cell& left, const Cell& right,
                                                   const Bounds& bounds, uint64_t row,
                                                   Tally& tally) {
  if (left.is_string || right.is_string || left.text.empty() || right.text.empty()) return false;
  const PlainNumber one = read_plain_number(left.text.data());
  const PlainNumber other = read_plain_number(right.text.data());
  return one.end == left.text.data() + left.text.size() &&
         other.end == right.text.data() + right.text.size() && one.has_point && other.has_point &&
         tally.add_if_usual(one.value, other.value, bounds, row);
}

Ruling rule_on_cells(const SectionPair& pair, const ColumnPair& column, uint64_t row,
                     const Token& expected, const Token& actual) {
  if (!column.allowance.is_measured || !pair.measured)
    return rule_on(expected, actual, column.allowance);
  const Section& section = pair.section;
  const std::string_view title =
      section.is_table ? std::string_view(section.fields[column.expected].group) : "";
  return pair.measured->rule_on({section.key, row, title}, expected, actual);
}

class ElementComparer {
 public:
  ElementComparer(const SectionPair& pair, const Rows& expected, const Rows& actual, uint64_t row,
                  SectionFindings& found)
      : section_(pair.section),
        element_(pair.section.element),
        allowance_(pair.columns[0].allowance),
        expected_(expected.bytes.view().data()),
        actual_(actual.bytes.view().data()),
        row_(row),
        found_(found),
        measured_(allowance_.is_measured ? pair.measured : nullptr) {}

  void compare(size_t count) {
    constexpr size_t kStretch = FloatStretch::kCount;
    std::optional<size_t> worst_stretch;
    double worst_ratio = 0;
    for (size_t at = 0; at < count && !has_seen_enough(); at += kStretch) {
      const size_t end = std::min(at + kStretch, count);
      if (!allowance_.negated && std::memcmp(left(at), right(at), (end - at) * element_.width) == 0)
        continue;
      if (const auto ratio = end - at == kStretch ? add_stretch(at) : std::nullopt) {
        if (*ratio > worst_ratio) worst_stretch = at;
        worst_ratio = std::max(worst_ratio, *ratio);
      } else {
        for (size_t i = at; i < end; ++i) compare_one(i);
      }
    }
    if (worst_stretch) find_worst(*worst_stretch, worst_ratio);
  }

 private:
  const char* left(size_t i) const { return expected_ + i * element_.width; }
  const char* right(size_t i) const { return actual_ + i * element_.width; }
  bool is_same(size_t i) const { return std::memcmp(left(i), right(i), element_.width) == 0; }

  ElementPair describe(size_t i) const {
    return {.row = row_ + i,
            .expected = {left(i), element_.width},
            .actual = {right(i), element_.width}};
  }

  // A file of plain bytes has no figures to add up.
  bool has_seen_enough() const {
    return element_.kind == Element::Kind::kOpaque && section_.fields[0].name.empty() &&
           found_.first[kRejected].size() == SectionFindings::kShownPairs;
  }

  std::optional<double> add_stretch(size_t at) {
    const uint64_t position = row_ + at;
    // From here on, a bucket of the profile is at least as wide as a stretch.
    const bool fits = position >= FloatStretch::kCount * ErrorProfile::kBuckets / 2 &&
                      position % FloatStretch::kCount == 0;
    if (!fits || element_.kind != Element::Kind::kFloat || element_.width < 4 ||
        !needs_only_figures(found_, allowance_))
      return std::nullopt;
    return add_usual_floats({left(at), right(at), element_.width, position}, allowance_.bounds,
                            section_.fill.value_or(NAN), found_.column(0).tally);
  }

  void find_worst(size_t stretch, double ratio) {
    SectionFindings::Column& column = found_.column(0);
    if (Severity{Severity::Rank::kWithin, ratio} < column.tally.worst) return;
    for (size_t i = stretch; i < stretch + FloatStretch::kCount; ++i) {
      const Severity severity = is_same(i) ? Severity() : rule(i).severity;
      if (severity < column.tally.worst ||
          (severity == column.tally.worst && row_ + i > column.worst.row))
        continue;
      column.tally.worst = severity;
      column.worst = describe(i);
    }
  }

  // Counts at the start of a Fortran record read as denormal floats.
  bool is_no_measurement(size_t i, const Token& expected, const Token& actual) const {
    constexpr uint64_t kLongestHead = 8;
    if (section_.fill.value_or(0) != 0 &&
        (expected.value == section_.fill || actual.value == section_.fill))
      return true;
    const double smallest = element_.width == 4 ? FLT_MIN : DBL_MIN;
    const auto is_denormal = [&](double value) { return value != 0 && std::abs(value) < smallest; };
    return section_.type_is_guess && row_ + i < kLongestHead && is_denormal(expected.value) &&
           is_denormal(actual.value);
  }

  // A measured bound is for each part by itself.
  Ruling rule_on_complex(size_t i) {
    const std::complex<double> expected = element_.complex(left(i));
    const std::complex<double> actual = element_.complex(right(i));
    Ruling whole = rule_on(expected, actual, allowance_);
    if (!measured_ || whole.severity.rank != Severity::Rank::kNoBound) return whole;
    const auto rule_on_part = [&](uint64_t nth, double one, double other) {
      return measured_->rule_on({section_.key, row_ + i, "", nth}, {Token::Kind::kFloat, {}, one},
                                {Token::Kind::kFloat, {}, other});
    };
    const Ruling real = rule_on_part(0, expected.real(), actual.real());
    const Ruling imaginary = rule_on_part(1, expected.imag(), actual.imag());
    whole.level = std::max(real.level, imaginary.level);
    whole.severity = std::max(real.severity, imaginary.severity);
    return whole;
  }

  Ruling rule(size_t i) {
    if (element_.kind == Element::Kind::kComplex) return rule_on_complex(i);
    const Token expected = element_.number(left(i), expected_text_);
    const Token actual = element_.number(right(i), actual_text_);
    if (is_no_measurement(i, expected, actual))
      return rule_on(expected, actual, {allowance_.tolerant});
    return measured_ ? measured_->rule_on({section_.key, row_ + i}, expected, actual)
                     : rule_on(expected, actual, allowance_);
  }

  void compare_one(size_t i) {
    const bool same = is_same(i);
    if (same && !allowance_.negated) return;
    const auto ruling =
        element_.kind == Element::Kind::kOpaque ? std::nullopt : std::optional(rule(i));
    if (same && (!ruling || ruling->level == kDiffers)) return;
    add_pair(found_, 0, row_ + i, ruling, [&] { return describe(i); });
  }

  const Section& section_;
  Element element_;
  const Allowance& allowance_;
  const char* expected_;
  const char* actual_;
  uint64_t row_;
  SectionFindings& found_;
  MeasuredBounds* measured_;
  std::string expected_text_;
  std::string actual_text_;
};

}  // namespace

SectionFindings::Column& SectionFindings::column(size_t index) {
  if (index >= columns.size()) columns.resize(index + 1);
  if (!columns[index]) columns[index] = std::make_unique<Column>();
  return *columns[index];
}

void SectionFindings::merge(const SectionFindings& other) {
  difference = std::max(difference, other.difference);
  numbers += other.numbers;
  for (size_t level = 0; level < kLevels; ++level) {
    first[level].insert(first[level].end(), other.first[level].begin(), other.first[level].end());
    std::ranges::sort(first[level], &ElementPair::comes_before);
    first[level].resize(std::min(first[level].size(), kShownPairs));
  }
  for (size_t i = 0; i < other.columns.size(); ++i) {
    if (!other.columns[i]) continue;
    const Column& more = *other.columns[i];
    Column& own = column(i);
    if (more.tally.worst > own.tally.worst ||
        (more.tally.worst == own.tally.worst && more.worst.comes_before(own.worst)))
      own.worst = more.worst;
    if (more.texts > 0 && (own.texts == 0 || more.first_text.comes_before(own.first_text)))
      own.first_text = more.first_text;
    own.tally.merge(more.tally);
    own.texts += more.texts;
  }
}

void compare_cells(const SectionPair& pair, const Rows& expected, const Rows& actual, uint64_t row,
                   SectionFindings& found) {
  RowWalk left_walk(expected.lines);
  RowWalk right_walk(actual.lines);
  Cells left_cells;
  Cells right_cells;
  for (const uint64_t end = row + std::min(expected.count, actual.count); row < end; ++row) {
    pair.expected.split(left_walk, left_cells);
    pair.actual.split(right_walk, right_cells);
    for (size_t column = 0; column < pair.columns.size(); ++column) {
      const auto& [in_left, in_right, allowance] = pair.columns[column];
      const Cell& left = left_cells[in_left];
      const Cell& right = right_cells[in_right];
      if (pair.counts_numbers) found.numbers += left.number().is_number();
      // In a column that moves, reading both is quicker than first seeing whether they differ.
      const bool moves = column < found.columns.size() && found.columns[column];
      if (moves && needs_only_figures(found, allowance) &&
          add_usual_cells(left, right, allowance.bounds, row, found.columns[column]->tally))
        continue;
      const bool same = left.text == right.text;
      if (same && !allowance.negated) continue;
      const Token one = left.number();
      const Token other = right.number();
      const auto ruling =
          one.is_number() && other.is_number()
              ? std::optional(rule_on_cells(pair, pair.columns[column], row, one, other))
              : std::nullopt;
      if (same && (!ruling || ruling->level == kDiffers)) continue;
      add_pair(found, column, row, ruling, [&] {
        return ElementPair{row,
                           column,
                           left_walk.line(),
                           right_walk.line(),
                           std::string(left.text),
                           std::string(right.text)};
      });
    }
  }
  // What has no partner must still be well formed.
  for (size_t i = actual.count; i < expected.count; ++i) pair.expected.split(left_walk, left_cells);
  for (size_t i = expected.count; i < actual.count; ++i) pair.actual.split(right_walk, right_cells);
}

void compare_elements(const SectionPair& pair, const Rows& expected, const Rows& actual,
                      uint64_t row, SectionFindings& found) {
  const Element& element = pair.section.element;
  found.numbers += expected.count;
  std::string unused;
  for (size_t i = 0; pair.counts_numbers && pair.section.fill && i < expected.count; ++i) {
    const double value =
        element.number(expected.bytes.view().data() + i * element.width, unused).value;
    found.numbers -= value == pair.section.fill || std::isnan(value);
  }
  ElementComparer(pair, expected, actual, row, found)
      .compare(std::min(expected.count, actual.count));
}

}  // namespace assay
