#include "compare/fields/section_evidence.h"

#include "compare/diff.h"

namespace assay {
namespace {

const Field& field_of(const SectionPair& pair, size_t column) {
  return pair.section.fields[pair.columns[column].expected];
}

DifferencePlace place_of(const SectionPair& pair, const ElementPair& elements) {
  const Section& section = pair.section;
  const auto show = [&](const std::string& element) {
    return section.element.is_text()
               ? excerpt_of(element, common_prefix_size(elements.expected, elements.actual))
               : section.element.show(element.data());
  };
  DifferencePlace place = {.index = section.row_major_index(elements.row),
                           .expected = show(elements.expected),
                           .actual = show(elements.actual),
                           .field = field_of(pair, elements.column).name,
                           .shape = section.shape};
  if (elements.expected_line > 0) place.expected_line = elements.expected_line;
  if (elements.actual_line > 0) place.actual_line = elements.actual_line;
  return place;
}

Evidence evidence_of(const SectionPair& pair, const std::vector<ElementPair>& first) {
  Evidence evidence = {place_of(pair, first[0])};
  for (const ElementPair& elements : first) {
    const DifferencePlace place = place_of(pair, elements);
    const std::string title = pair.section.is_table ? one_line(place.field, 60) + ": " : "";
    const auto add = [&](DiffSign sign, std::optional<uint64_t> line, const std::string& text) {
      evidence.diff.push_back({sign,
                               line.value_or(*place.index),
                               title + text,
                               {{title.size(), title.size() + text.size()}}});
    };
    add(DiffSign::kRemoved, place.expected_line, *place.expected);
    add(DiffSign::kAdded, place.actual_line, *place.actual);
  }
  return evidence;
}

Evidence evidence_of_unpaired(const ElementPair& row) {
  const bool is_missing = row.expected_line > 0;
  Evidence evidence = {{.index = row.row}};
  const uint64_t line = is_missing ? row.expected_line : row.actual_line;
  const std::string text = excerpt_of(is_missing ? row.expected : row.actual, 0);
  (is_missing ? evidence.first.expected_line : evidence.first.actual_line) = line;
  (is_missing ? evidence.first.expected : evidence.first.actual) = text;
  evidence.diff = {{is_missing ? DiffSign::kRemoved : DiffSign::kAdded, line, text}};
  return evidence;
}

// Keeps the dataset with the largest share of unequal numbers.
void note_share(UnequalShare share, Findings& findings) {
  const auto fraction = [](const UnequalShare& of) {
    return static_cast<double>(of.unequal) / static_cast<double>(std::max<uint64_t>(of.numbers, 1));
  };
  if (!findings.densest || fraction(share) > fraction(*findings.densest))
    findings.densest = std::move(share);
}

}  // namespace

void add_section_findings(const SectionPair& pair, const SectionOutcome& outcome,
                          Findings& findings) {
  const SectionFindings& found = outcome.found;
  findings.difference = std::max(findings.difference, found.difference);
  findings.expected_numbers += found.numbers;
  const auto& unpaired = outcome.first_unpaired;
  if (unpaired && !findings.evidence[kRejected] &&
      (found.first[kRejected].empty() || unpaired->row <= found.first[kRejected][0].row))
    findings.evidence[kRejected] = evidence_of_unpaired(*unpaired);
  for (size_t level = 0; level < kLevels; ++level) {
    if (!findings.evidence[level] && !found.first[level].empty())
      findings.evidence[level] = evidence_of(pair, found.first[level]);
  }
  for (size_t i = 0; i < found.columns.size(); ++i) {
    if (!found.columns[i]) continue;
    const SectionFindings::Column& column = *found.columns[i];
    Tally tally = column.tally;
    tally.profile.merge({.length = outcome.rows.expected});
    FieldFigures figures = {
        .name = field_of(pair, i).name, .texts = column.texts, .profile = tally.profile};
    if (tally.numbers.unequal > 0 || column.texts > 0)
      figures.worst = place_of(pair, tally.numbers.unequal > 0 ? column.worst : column.first_text);
    if (pair.section.is_dataset)
      note_share({figures.name, tally.numbers.unequal, found.numbers}, findings);
    findings.add_field(std::move(figures), tally);
  }
}

}  // namespace assay
