#include <algorithm>
#include <cstring>

#include "base/little_endian.h"
#include "compare/fields/not_floats.h"
#include "compare/fields/row_comparer.h"
#include "compare/numbers/usual_floats.h"
#include "compare/rounding/measured_bounds.h"

namespace assay {
namespace {

// Compares a block of binary elements. Long runs of floats go through the vector code, and all else
// is compared one pair at a time.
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
    constexpr size_t kStretch = FloatStretch::kMost;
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

  // Whether the rest can be skipped. A file of plain bytes has no figures to add up, so its first
  // few differences are enough.
  bool has_seen_enough() const {
    return element_.kind == Element::Kind::kOpaque && section_.fields[0].name.empty() &&
           found_.first[kRejected].size() == SectionFindings::kShownPairs;
  }

  // Whether some element of the stretch is the fill value on one side only.
  template <class Float>
  bool moves_to_or_from(double fill, size_t stretch) const {
    bool found = false;
    for (size_t i = stretch; i < stretch + FloatStretch::kMost; ++i)
      found |= (load_as<Float>(left(i)) == fill) != (load_as<Float>(right(i)) == fill);
    return found;
  }

  // Tries the vector code on the stretch that starts at `at`, and returns as add_usual_floats()
  // does.
  std::optional<double> add_stretch(size_t at) {
    const uint64_t position = row_ + at;
    // From here on, a bucket of the profile is at least as wide as a stretch.
    const bool fits = position >= FloatStretch::kMost * ErrorProfile::kBuckets / 2 &&
                      position % FloatStretch::kMost == 0;
    if (!fits || element_.kind != Element::Kind::kFloat || element_.width < 4 ||
        !found_.needs_only_figures(allowance_))
      return std::nullopt;
    // The vector code knows one fill value.
    for (size_t i = 1; i < section_.fills.size(); ++i) {
      if (element_.width == sizeof(float) ? moves_to_or_from<float>(section_.fills[i], at)
                                          : moves_to_or_from<double>(section_.fills[i], at))
        return std::nullopt;
    }
    return add_usual_floats({left(at), right(at), element_.width, FloatStretch::kMost, position,
                             section_.fills.empty() ? NAN : section_.fills[0]},
                            allowance_.bounds, found_.column(0).tally);
  }

  // The vector code gives only the worst ratio of a stretch. This finds the pair that has it.
  void find_worst(size_t stretch, double ratio) {
    SectionFindings::Column& column = found_.column(0);
    if (Severity{Severity::Rank::kWithin, ratio} < column.tally.worst) return;
    for (size_t i = stretch; i < stretch + FloatStretch::kMost; ++i) {
      const Severity severity = is_same(i) ? Severity() : rule(i).severity;
      if (severity < column.tally.worst ||
          (severity == column.tally.worst && row_ + i > column.worst.row))
        continue;
      column.tally.worst = severity;
      column.worst = describe(i);
    }
  }

  bool is_fill(const Token& number) const {
    return number.value != 0 && section_.is_fill(number.value);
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
    if (is_fill(expected) || is_fill(actual))
      return rule_on(expected, actual, {allowance_.tolerant});
    return measured_ ? measured_->rule_on({section_.key, row_ + i}, expected, actual)
                     : rule_on(expected, actual, allowance_);
  }

  void compare_one(size_t i) {
    const bool same = is_same(i);
    if (same && !allowance_.negated) return;
    const auto ruling = element_.kind == Element::Kind::kOpaque ||
                                are_not_floats(section_, row_ + i, left(i), right(i))
                            ? std::nullopt
                            : std::optional(rule(i));
    if (same && (!ruling || ruling->level == kDiffers)) return;
    found_.add(0, row_ + i, ruling, [&] { return describe(i); });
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

void compare_elements(const SectionPair& pair, const Rows& expected, const Rows& actual,
                      uint64_t row, SectionFindings& found) {
  const Element& element = pair.section.element;
  found.numbers += expected.count;
  std::string unused;
  for (size_t i = 0; pair.counts_numbers && !pair.section.fills.empty() && i < expected.count;
       ++i) {
    const double value =
        element.number(expected.bytes.view().data() + i * element.width, unused).value;
    found.numbers -= pair.section.is_fill(value) || std::isnan(value);
  }
  ElementComparer(pair, expected, actual, row, found)
      .compare(std::min(expected.count, actual.count));
}

}  // namespace assay
