#include "compare/fields/field_survey.h"

#include <algorithm>
#include <cmath>

#include "compare/fields/field_stream.h"
#include "compare/host.h"

namespace assay {
namespace {

class FieldSurveyor {
 public:
  FieldSurveyor(Input& input, const Reading& reading, uint64_t enough)
      : stream_(input, reading, "", [this](auto&, auto&, auto) { has_fields_ = true; }),
        enough_(enough),
        as_bytes_(reading.format == Format::kText ? input.size() : std::nullopt) {}

  Survey run() {
    bool shows = false;
    while (const Section* section = stream_.next()) {
      shows = true;
      if (!section->unsupported.empty() && as_bytes_) {
        survey_.numbers = std::max(survey_.numbers, *as_bytes_);
        continue;
      }
      const size_t count = section->element.is_text() ? 1024 : kBlockBytes / section->element.width;
      for (uint64_t row = 0; stream_.read(count, rows_), rows_.count > 0; row += rows_.count)
        section->element.is_text() ? add_cells(*section, row) : add_elements(*section, row);
      if (const auto flaw = stream_.reader().flaw()) throw BadOutput(*flaw);
    }
    StepOutcomes steps = stream_.step_outcomes();
    const auto reopened = std::find(steps.reopened.begin(), steps.reopened.end(), true);
    if (reopened != steps.reopened.end())
      survey_.reopened_scope = reopened - steps.reopened.begin();
    survey_.unclosed_scope = steps.unclosed;
    survey_.emptied =
        !shows && (has_fields_ || std::ranges::any_of(steps.touched, std::identity()));
    survey_.lines_touched = std::move(steps.touched);
    return survey_;
  }

 private:
  void note(std::optional<std::string>& first, const Section& section, const Field& field,
            uint64_t row) {
    if (first) return;
    first =
        fmt::format("{} {}", section.is_table ? "row" : "element", section.row_major_index(row));
    if (!field.name.empty()) *first += fmt::format(" of '{}'", one_line(field.name));
  }

  void add_cells(const Section& section, uint64_t row) {
    RowWalk walk(rows_.lines);
    for (const uint64_t end = row + rows_.count; row < end; ++row) {
      stream_.split(walk, cells_);
      for (const size_t column : stream_.shown()) {
        const Cell& cell = cells_[column];
        if (cell.text.empty() || (survey_.numbers >= enough_ && is_digit(cell.text.back())))
          continue;
        const Token token = cell.number();
        const Field& field = section.fields[column];
        const bool is_stars =
            cell.text.size() > 3 && cell.text.find_first_not_of('*') == std::string_view::npos;
        if (std::isnan(token.value)) note(survey_.nan, section, field, row);
        if (is_infinity(token) || is_stars) note(survey_.overflow, section, field, row);
        const bool is_quoted = cell.text.size() > 1 && cell.text.starts_with('"');
        count_token(is_quoted ? Token{Token::Kind::kWord, cell.text.substr(1, cell.text.size() - 2)}
                              : token,
                    survey_);
      }
    }
  }

  void add_elements(const Section& section, uint64_t row) {
    const Element& element = section.element;
    const Field& field = section.fields[0];
    // These say how a missing value is written, which is often as a NaN.
    if (field.name.ends_with("@_FillValue") || field.name.ends_with("@missing_value")) return;
    survey_.numbers += rows_.count;
    if (!element.is_inexact() && section.fills.empty()) return;
    survey_.only_integers = survey_.only_integers && !element.is_inexact();
    std::string unused;
    for (size_t i = 0; i < rows_.count; ++i) {
      const char* const bytes = rows_.bytes.view().data() + i * element.width;
      const std::complex<double> value = element.kind == Element::Kind::kComplex
                                             ? element.complex(bytes)
                                             : element.number(bytes, unused).value;
      if (std::isnan(value.real()) || std::isnan(value.imag())) {
        note(survey_.nan, section, field, row + i);
      } else if (section.is_fill(value.real())) {
        --survey_.numbers;
      } else if (std::isinf(value.real()) || std::isinf(value.imag())) {
        note(survey_.overflow, section, field, row + i);
        --survey_.numbers;
      }
    }
  }

  bool has_fields_ = false;
  FieldStream stream_;
  uint64_t enough_;
  std::optional<uint64_t> as_bytes_;  // the file's size, if it may count for unreadable fields
  Survey survey_;
  Rows rows_;
  Cells cells_;
};

}  // namespace

Survey survey_fields(Input& input, const Reading& reading, uint64_t enough_numbers) {
  try {
    return FieldSurveyor(input, reading, enough_numbers).run();
  } catch (const MissingLibrary&) {
    if (reading.format != Format::kText) throw;
  }
  // Without the library each byte counts as a number. A comparison that needs the fields will
  // report the missing library.
  return {.numbers = *input.size(), .lines_touched = std::vector<uint64_t>(reading.steps.size())};
}

}  // namespace assay
