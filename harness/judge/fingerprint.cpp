#include "judge/fingerprint.h"

#include "compare/input.h"
#include "compare/number_reader.h"
#include "compare/steps/normalizer.h"
#include "judge/compare_outputs.h"
#include "store/outputs.h"

namespace assay {
namespace {

// The normalizer leaves the cells that `drop_field` hides. The digits of such an output are left
// to add_numbers().
void add_text(const OutputFile& file, const Reading& reading, Checksum& checksum) {
  const bool has_hidden_cells =
      std::ranges::count(reading.steps, StepKind::kDropField, &Step::kind) > 0;
  Normalizer(reading.steps, reading.paths)
      .for_each_block(*open_output(file), [&](const Lines& lines) {
        std::string text(lines.text());
        if (has_hidden_cells)
          std::erase_if(text, [](char c) { return is_digit(c) || is_blank(c); });
        checksum.add(text);
        return true;
      });
}

void add_numbers(const OutputFile& file, const Reading& reading, Checksum& checksum) {
  const Policy policy;
  const Calibration none;
  BoundsFinder finder(policy, reading, none);
  const auto source = open_output(file);
  const auto numbers = read_numbers(*source, reading, finder);
  while (const OutputNumber* number = numbers->next())
    checksum.add(
        fmt::format("{} {} {};", number->token.text, number->token.value, number->imaginary));
}

}  // namespace

void add_fingerprint(const Outputs& outputs, const CheckSpec& spec, Checksum& checksum) {
  for (const OutputFile& file : outputs.files) {
    const Reading reading = reading_of(file.name, spec, outputs.paths);
    const Format format = format_of(file, reading);
    if (format == Format::kBytes || format == Format::kGpuCopies) {
      checksum.add(*open_output(file));
      continue;
    }
    if (has_lines(format)) add_text(file, reading, checksum);
    add_numbers(file, reading, checksum);
  }
}

}  // namespace assay
