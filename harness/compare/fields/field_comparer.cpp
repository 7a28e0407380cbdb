#include "compare/fields/field_comparer.h"

#include <algorithm>
#include <map>

#include "compare/fields/section_evidence.h"
#include "compare/formats/formats.h"
#include "compare/host.h"
#include "compare/rounding/measured_bounds.h"
#include "compare/same_bytes.h"

namespace assay {
namespace {

uint64_t count_rows(FieldStream& stream, Rows& rows) {
  uint64_t count = 0;
  for (stream.read(4096, rows); rows.count > 0; stream.read(4096, rows)) count += rows.count;
  return count;
}

// Whether the outputs agree although their fields cannot be read. They do if they have the same
// bytes and the rule names no format.
bool bytes_suffice(const Input& expected, const Input& actual, const CompareContext& context) {
  return context.reading.format == Format::kText &&
         known_to_be_same(expected, actual, context.tuning);
}

// The allowance that meets both. It is not measured, and a measured allowance has bounds of zero,
// so combining with one leaves no slack.
Allowance within_both(const Allowance& a, const Allowance& b) {
  return {a.tolerant && b.tolerant,
          {std::min(a.bounds.abs, b.bounds.abs), std::min(a.bounds.rel, b.bounds.rel)},
          a.last_digit && b.last_digit,
          a.integers && b.integers,
          a.negated && b.negated};
}

// Negative if `left` comes first. A side that has ended, which is null, comes last.
int order_of_sections(const Section* left, const Section* right) {
  if (!left) return 1;
  return right ? left->key.compare(right->key) : -1;
}

class FieldComparer {
 public:
  // `surplus` is how many more rows the actual side's table has. Unless it is 0, the rows are
  // realigned.
  FieldComparer(Input& expected, Input& actual, const CompareContext& context, int64_t surplus)
      : context_(context),
        expected_input_(expected),
        actual_input_(actual),
        finder_(context.policy, context.reading, context.calibration),
        expected_(expected, context.reading, "on the expected side, "),
        actual_(actual, context.reading, "on the actual side, "),
        sections_(context.tuning),
        surplus_(surplus) {}

  Findings run() {
    const Section* left = expected_.next();
    const Section* right = actual_.next();
    while (left || right) {
      const int order = order_of_sections(left, right);
      if (order == 0) compare(*left, *right);
      if (order < 0) pass_over(expected_, *left, "is missing", findings_.tokens.expected);
      if (order > 0) pass_over(actual_, *right, "is new", findings_.tokens.actual);
      if (order <= 0) left = expected_.next();
      if (order >= 0) right = actual_.next();
    }
    note_scopes();
    return std::move(findings_);
  }

  // How many more rows the actual side's table has.
  int64_t surplus() const { return surplus_; }

 private:
  void reject_field(const Field& field, Difference kind, const std::string& note,
                    DifferencePlace where = {}) {
    where.field = field.name;
    findings_.reject(kind, std::move(where),
                     field.name.empty()
                         ? "it " + note
                         : fmt::format("the field '{}' {}", one_line(field.name), note));
    findings_.add_field({.name = field.name, .note = note}, {});
  }

  // Rejects each field of a section that only one side has, and counts its elements.
  void pass_over(FieldStream& stream, const Section& section, const std::string& note,
                 uint64_t& tokens) {
    for (const size_t column : stream.shown())
      reject_field(section.fields[column], Difference::kStructure, note);
    tokens += count_rows(stream, unpaired_) * stream.shown().size();
  }

  Allowance allowance_of(const Section& section, size_t column) {
    const Field& field = section.fields[column];
    const std::optional<size_t> own = finder_.entry_for(field);
    Allowance allowance = finder_.allowance(own, &field);
    if (column >= section.other_titles.size()) return allowance;
    for (const std::string& title : section.other_titles[column]) {
      const Field other = {title};
      if (const auto entry = finder_.entry_for(other); entry && entry != own)
        allowance = within_both(allowance, finder_.allowance(entry, &other));
    }
    return allowance;
  }

  std::vector<ColumnPair> pair_columns(const Section& left, const Section& right) {
    const auto paired = [&](size_t in_left, size_t in_right) {
      return ColumnPair{in_left, in_right, allowance_of(left, in_left)};
    };
    if (!left.is_table) return {paired(0, 0)};
    std::map<std::string_view, size_t> unpaired;
    for (const size_t column : actual_.shown()) unpaired[right.fields[column].group] = column;
    std::vector<ColumnPair> columns;
    for (const size_t column : context_.measured ? expected_.shown_by_title() : expected_.shown()) {
      if (const auto partner = unpaired.extract(left.fields[column].group)) {
        columns.push_back(paired(column, partner.mapped()));
      } else {
        reject_field(left.fields[column], Difference::kStructure, "is missing");
      }
    }
    for (const auto& [group, column] : unpaired)
      reject_field(right.fields[column], Difference::kStructure, "is new");
    return columns;
  }

  static bool are_alike(const Section& a, const Section& b) {
    return a.element.kind == b.element.kind && a.element.width == b.element.width &&
           a.shape == b.shape && a.column_major == b.column_major && a.type_note == b.type_note;
  }

  void compare(const Section& left, const Section& right) {
    if (!left.unsupported.empty() &&
        (has_same_bytes_ || bytes_suffice(expected_input_, actual_input_, context_))) {
      has_same_bytes_ = true;
      ++findings_.tokens.expected;
      ++findings_.tokens.actual;
      return;
    }
    if (!are_alike(left, right)) {
      const std::string before = one_line(left.description());
      const std::string now = one_line(right.description());
      reject_field(left.fields[0], Difference::kStructure,
                   fmt::format("is {}, and was {}", now, before),
                   {.expected = before, .actual = now});
      findings_.tokens.expected += count_rows(expected_, unpaired_);
      findings_.tokens.actual += count_rows(actual_, unpaired_);
      return;
    }
    const SectionPair pair = {
        expected_,        actual_, left, pair_columns(left, right), counts_numbers(context_.policy),
        context_.measured};
    SectionOutcome outcome = left.is_table && surplus_ != 0 ? compare_realigned(pair, surplus_)
                                                            : sections_.compare(pair);
    findings_.tokens.expected += outcome.rows.expected * expected_.shown().size();
    findings_.tokens.actual += outcome.rows.actual * actual_.shown().size();
    const bool shifted =
        left.is_table && surplus_ == 0 && outcome.rows.expected != outcome.rows.actual;
    if (shifted) {
      surplus_ = static_cast<int64_t>(outcome.rows.actual - outcome.rows.expected);
      outcome.found.columns.clear();
    }
    add_section_findings(pair, outcome, findings_);
    check_ends(left, outcome);
  }

  // Checks what is known only once a section has been read: its length, and any flaw or doubt that
  // a reader found.
  void check_ends(const Section& section, const SectionOutcome& outcome) {
    const auto left_flaw = expected_.reader().flaw();
    const auto right_flaw = actual_.reader().flaw();
    const auto [before, now] = outcome.rows;
    if (left_flaw && right_flaw && before == now) throw BadOutput(*left_flaw);
    if (left_flaw || right_flaw) {
      findings_.reject(
          Difference::kStructure, {.index = std::min(before, now)},
          left_flaw ? "on the expected side, " + *left_flaw : "on the actual side, " + *right_flaw);
    } else if (before != now) {
      const bool is_bytes = section.element.kind == Element::Kind::kOpaque;
      const char* unit = is_bytes ? "byte" : "element";
      if (section.is_table) unit = "row";
      findings_.reject(
          is_bytes ? Difference::kText : Difference::kStructure,
          {.index = std::min(before, now), .field = section.is_table ? "" : section.fields[0].name},
          fmt::format("it has {}, and had {}", count_of(now, unit), before));
    }
    if (outcome.found.difference == Difference::kNone) return;
    for (const FieldStream* side : {&expected_, &actual_}) {
      const auto doubt = side->reader().doubt();
      if (!doubt) continue;
      if (!findings_.evidence[kRejected])
        findings_.evidence[kRejected] = findings_.evidence[kDiffers];
      findings_.reject(Difference::kText, {}, *doubt);
    }
  }

  void note_scopes() {
    const StepOutcomes left = expected_.step_outcomes();
    const StepOutcomes right = actual_.step_outcomes();
    findings_.unclosed_scope = left.unclosed ? left.unclosed : right.unclosed;
    for (size_t i = 0; i < left.reopened.size() && !findings_.reopened_scope; ++i) {
      if (left.reopened[i] != right.reopened[i]) findings_.reopened_scope = i;
    }
  }

  const CompareContext& context_;
  const Input& expected_input_;
  const Input& actual_input_;
  bool has_same_bytes_ = false;
  BoundsFinder finder_;
  FieldStream expected_;
  FieldStream actual_;
  SectionComparer sections_;
  int64_t surplus_;
  Rows unpaired_;
  Findings findings_;
};

// Compares the outputs, and does so again with realigned rows if a table's length differs.
Findings compare_sections(Input& expected, Input& actual, const CompareContext& context) {
  const bool has_sizes = expected.size() && actual.size();
  if (!has_sizes) {
    expected.start_digest();
    actual.start_digest();
  }
  FieldComparer comparer(expected, actual, context, 0);
  Findings findings = comparer.run();
  if (comparer.surplus() != 0) {
    const auto left = expected.again();
    const auto right = actual.again();
    if (!left || !right) return findings;
    if (context.measured) context.measured->restart();
    Input left_again(*left, context.reading);
    Input right_again(*right, context.reading);
    return FieldComparer(left_again, right_again, context, comparer.surplus()).run();
  }
  if (findings.difference != Difference::kNone ||
      (has_sizes ? known_to_be_same(expected, actual, context.tuning)
                 : expected.digest() == actual.digest())) {
    return findings;
  }
  findings.difference = Difference::kNonSemantic;
  if (context.policy.kind == PolicyKind::kExact)
    findings.reject(Difference::kNonSemantic, {},
                    "the fields are the same, but the files are written differently");
  return findings;
}

}  // namespace

Findings compare_fields(Input& expected, Input& actual, const CompareContext& context) {
  // Once these have a size, their bytes can be compared in place.
  for (Input* side : {&expected, &actual}) {
    if (needs_a_file(side->format())) side->as_file();
  }
  try {
    return compare_sections(expected, actual, context);
  } catch (const MissingLibrary&) {
    if (is_tolerant(context.policy.kind) || !bytes_suffice(expected, actual, context)) throw;
  }
  Findings findings;
  findings.tokens = {*expected.size(), *actual.size()};
  return findings;
}

}  // namespace assay
