#include "judge/measure_rounding.h"

#include <algorithm>

#include "judge/compare_outputs.h"
#include "store/outputs.h"

namespace assay {
namespace {

// Where they differ in more than the values of numbers, if they do.
std::optional<std::string> other_layout(const Outputs& one, const Outputs& other,
                                        const CheckSpec& spec, size_t threads) {
  // Under these bounds, the first rejected place is one of words or lines.
  const Policy any_number = {
      .kind = PolicyKind::kTolerance, .bounds = {.abs = DBL_MAX}, .integers = true};
  const Comparison comparison = compare_outputs(one, other, spec, any_number, threads);
  if (comparison.difference <= Difference::kNumeric) return std::nullopt;
  const FirstDifference first = comparison.first.value_or(FirstDifference());
  const auto line = first.expected_line ? first.expected_line : first.actual_line;
  return one_line(first.output) + (line ? fmt::format(":{}", *line) : "");
}

std::string why_unusable(const RoundingRuns& runs, const Outputs& reference, const CheckSpec& spec,
                         size_t threads) {
  constexpr std::array<const char*, 3> kDirections = {"upwards", "downwards", "towards zero"};
  for (size_t i = 0; i < runs.directed.size(); ++i) {
    const Capture& run = runs.directed[i];
    const std::string start = fmt::format("when it rounds {}, the reference ", kDirections[i]);
    if (run.failure) return start + one_line(run.failure->reason);
    if (run.exit_status != runs.again.exit_status) return start + "ends with another status";
    if (const auto place =
            other_layout(reference, declared_outputs(run.outputs, spec), spec, threads))
      return start + "prints other words, lines or fields, first at " + *place;
  }
  return "";
}

}  // namespace

void note_unmeasured(Comparison& comparison, const std::string& why) {
  comparison.note +=
      (comparison.note.empty() ? "" : "; ") + ("no difference was put down to rounding: " + why);
}

RoundingMeasure::RoundingMeasure(const RoundingRuns* runs, const Outputs& reference,
                                 const Outputs& expected, const CheckSpec& spec,
                                 const Policy& policy, size_t threads) {
  why_not_ = runs ? why_unusable(*runs, reference, spec, threads)
                  : "there are no rounding runs, which 'assay run' makes only under this policy, "
                    "and only if no word or checksum differs";
  if (why_not_.empty() && &expected != &reference) {
    // A baseline may hold only some of the outputs.
    Outputs shared = reference;
    std::erase_if(shared.files, [&](auto& file) {
      return std::ranges::count(expected.files, file.name, &OutputFile::name) == 0;
    });
    if (const auto place = other_layout(expected, shared, spec, threads))
      why_not_ =
          "the reference has other words, lines or fields than the baseline, first at " + *place;
  }
  if (!why_not_.empty()) return;

  std::vector<PrivatePath> paths = reference.paths;
  for (const Capture& run : runs->directed)
    std::ranges::copy(run.outputs.paths, std::back_inserter(paths));
  for (const OutputFile& file : reference.files) {
    MeasuredBounds::Runs sources = {[&file] { return open_output(file); }};
    for (size_t i = 0; i < runs->directed.size(); ++i) {
      const OutputFile& twin =
          *std::ranges::find(runs->directed[i].outputs.files, file.name, &OutputFile::name);
      sources[i + 1] = [&twin] { return open_output(twin); };
    }
    Output& output = outputs_[file.name];
    output.reading = reading_of(file.name, spec, paths);
    if (!output.bounds.emplace(std::move(sources), output.reading, policy).has_moved())
      outputs_.erase(file.name);
  }
  if (outputs_.empty()) {
    why_not_ =
        "no number of the reference moved under another rounding direction, as happens with a "
        "static executable, a GPU reference, too few printed digits, or numbers that an earlier "
        "mode computed";
  }
}

MeasuredBounds* RoundingMeasure::bounds_of(const std::string& output) {
  const auto found = outputs_.find(output);
  return found == outputs_.end() ? nullptr : &*found->second.bounds;
}

RoundingFigures RoundingMeasure::figures() const {
  RoundingFigures all = {.measured = why_not_.empty()};
  for (const auto& [name, output] : outputs_) {
    all.worst_ratio = std::max(all.worst_ratio, output.bounds->figures().worst_ratio);
    all.uncertain += output.bounds->figures().uncertain;
  }
  return all;
}

}  // namespace assay
