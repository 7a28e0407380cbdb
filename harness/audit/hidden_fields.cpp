#include "audit/hidden_fields.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "compare/input.h"
#include "compare/number_reader.h"
#include "suggest/noise/noise.h"
#include "suggest/noise/words.h"

namespace assay {
namespace {

// One finding is enough, so a step that hides more is judged by the first.
constexpr size_t kMostHiddenFields = 200'000;

struct DroppedField {
  size_t step = 0;
  uint64_t count = 0;
  uint64_t digest = 0;  // a sum, since threads or a `sort` by time may reorder the rows
  double first = 0;
};

uint64_t hash_of(const OutputNumber& number) {
  const std::array parts = {number.token.value, number.imaginary};
  const auto bytes = std::bit_cast<std::array<char, sizeof parts>>(parts);
  return std::hash<std::string_view>()({bytes.data(), bytes.size()});
}

std::map<std::string, DroppedField> dropped_fields(const OpenOutput& open, const Reading& reading) {
  Reading unhidden = reading;
  std::erase_if(unhidden.steps, [](const Step& step) { return step.kind == StepKind::kDropField; });
  const auto source = open();
  Input input(*source, unhidden);
  const Policy policy;
  const Calibration calibration;
  BoundsFinder finder(policy, unhidden, calibration);
  const auto numbers = read_numbers(input, unhidden, finder);
  std::map<std::string, DroppedField> fields;
  while (const OutputNumber* number = numbers->next()) {
    if (!number->field || number->is_fill) continue;
    auto found = fields.find(number->field->name);
    if (found == fields.end()) {
      const auto step = std::ranges::find_if(reading.steps, [&](const Step& one) {
        return one.kind == StepKind::kDropField && number->field->is_named(one.pattern);
      });
      if (step == reading.steps.end() || fields.size() == kMostHiddenFields) continue;
      found = fields
                  .emplace(number->field->name,
                           DroppedField{.step = static_cast<size_t>(step - reading.steps.begin()),
                                        .first = number->token.value})
                  .first;
    }
    DroppedField& field = found->second;
    ++field.count;
    field.digest += hash_of(*number);
  }
  return fields;
}

// Whether the field's name says that it holds a version or the process's memory, and so no result.
bool names_the_machine(const std::string& field) {
  const std::string phrase = phrase_of(field);
  // "rss" alone may as well be a residual sum of squares.
  if (trim(phrase) == "rss") return false;
  return words(Vocabulary::kVersion).matches(phrase) ||
         words(Vocabulary::kOwnMemory).matches(phrase);
}

}  // namespace

std::vector<HiddenResults> find_hidden_fields(const std::vector<OpenOutput>& runs,
                                              const Reading& reading, size_t real_runs) {
  if (std::ranges::count(reading.steps, StepKind::kDropField, &Step::kind) == 0) return {};
  std::map<std::string, DroppedField> still = dropped_fields(runs[0], reading);
  for (size_t run = 1; run < runs.size(); ++run) {
    const std::map<std::string, DroppedField> again = dropped_fields(runs[run], reading);
    std::erase_if(still, [&](const auto& entry) {
      const auto other = again.find(entry.first);
      if (other == again.end() || other->second.count != entry.second.count) return run < real_runs;
      return other->second.digest != entry.second.digest;
    });
  }
  std::map<size_t, HiddenResults> by_step;
  for (const auto& [name, field] : still) {
    if (names_the_machine(name)) continue;
    const HiddenResults first = {
        .step = field.step, .number = fmt::format("{}", field.first), .text = one_line(name, 60)};
    by_step.try_emplace(field.step, first).first->second.count += field.count;
  }
  std::vector<HiddenResults> found;
  found.reserve(by_step.size());
  for (auto& [step, hidden] : by_step) found.push_back(std::move(hidden));
  return found;
}

}  // namespace assay
