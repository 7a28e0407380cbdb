#include "judge/measure_rounding.h"

#include <algorithm>

#include "judge/compare_outputs.h"
#include "store/outputs.h"

namespace assay {
namespace {

// The first place at which the two differ in more than the values of their numbers, if any.
std::optional<std::string> other_layout(const Outputs& one, const Outputs& other,
                                        const CheckSpec& spec, size_t threads) {
  // Under these bounds, the first rejected place is one of words or lines.
  const Policy any_number = {
      .kind = PolicyKind::kTolerance, .bounds = {.abs = DBL_MAX}, .integers = true};
  const Comparison comparison = compare_outputs(one, other, spec, any_number, threads);
  if (comparison.difference <= Difference::kNumeric) return std::nullopt;
  const DifferencePlace first = comparison.first.value_or(DifferencePlace());
  const auto line = first.expected_line ? first.expected_line : first.actual_line;
  return one_line(first.output) + (line ? fmt::format(":{}", *line) : "");
}

// Picks the runs whose numbers can be laid beside those of one output of the reference.
class RunPicker {
 public:
  RunPicker(const RoundingRuns& runs, Outputs reference, const CheckSpec& spec, size_t threads)
      : runs_(runs), reference_(std::move(reference)), spec_(spec), threads_(threads) {}

  OutputRuns pick() {
    const auto& [up, down, zero] = runs_.directed;
    return {.nearest = opener(reference_),
            .up = unless_set_aside(up, "rounds upwards"),
            .down = unless_set_aside(down, "rounds downwards"),
            .zero = unless_set_aside(zero, "rounds towards zero"),
            .again = unless_set_aside(runs_.again, "runs again")};
  }

  const std::string& first_reason() const { return first_reason_; }

 private:
  static OpenOutput opener(const Outputs& only) {
    return [file = only.files.front()] { return open_output(file); };
  }

  OpenOutput unless_set_aside(const Capture& run, std::string_view when) {
    const Outputs twin = only_output(run.outputs, reference_.files.front().name);
    std::string reason;
    if (run.failure) {
      reason = one_line(run.failure->reason);
    } else if (run.exit_status != runs_.again.exit_status) {
      reason = "ends with another status";
    } else if (const auto place = other_layout(reference_, twin, spec_, threads_)) {
      reason = "prints other words, lines or fields, first at " + *place;
    } else {
      return opener(twin);
    }
    if (first_reason_.empty())
      first_reason_ = fmt::format("when it {}, the reference {}", when, reason);
    return nullptr;
  }

  const RoundingRuns& runs_;
  Outputs reference_;
  const CheckSpec& spec_;
  size_t threads_;
  std::string first_reason_;
};

}  // namespace

void note_unmeasured(Comparison& comparison, const std::string& why) {
  comparison.note +=
      (comparison.note.empty() ? "" : "; ") + ("no difference was put down to rounding: " + why);
}

RoundingMeasure::RoundingMeasure(const RoundingRuns* runs, const Outputs& reference,
                                 const Outputs& expected, const CheckSpec& spec,
                                 const Policy& policy, size_t threads) {
  if (!runs) {
    why_not_ =
        "there are no rounding runs, which 'assay run' makes only under this policy, and only if "
        "no word or checksum differs";
    return;
  }
  if (&expected != &reference) {
    // A baseline may hold only some of the outputs.
    Outputs shared = reference;
    std::erase_if(shared.files, [&](auto& file) {
      return std::ranges::count(expected.files, file.name, &OutputFile::name) == 0;
    });
    if (const auto place = other_layout(expected, shared, spec, threads)) {
      why_not_ =
          "the reference has other words, lines or fields than the baseline, first at " + *place;
      return;
    }
  }

  std::vector<PrivatePath> paths = reference.paths;
  std::ranges::copy(runs->again.outputs.paths, std::back_inserter(paths));
  for (const Capture& run : runs->directed)
    std::ranges::copy(run.outputs.paths, std::back_inserter(paths));
  bool has_bounds = false;
  std::string set_aside;
  for (const OutputFile& file : reference.files) {
    RunPicker picker(*runs, {.files = {file}, .paths = reference.paths}, spec, threads);
    OutputRuns picked = picker.pick();
    Output& output = outputs_[file.name];
    output.reading = reading_of(file.name, spec, paths);
    output.set_aside = picker.first_reason();
    if (set_aside.empty()) set_aside = output.set_aside;
    if (!picked.up && !picked.down && !picked.zero) continue;
    if (!output.bounds.emplace(std::move(picked), output.reading, policy).has_moved())
      output.bounds.reset();
    has_bounds = has_bounds || output.bounds;
  }
  if (has_bounds) return;
  why_not_ = set_aside;
  if (why_not_.empty()) {
    why_not_ =
        "no number of the reference moved under another rounding direction, as happens with a "
        "static executable, a GPU reference, too few printed digits, or numbers that an earlier "
        "mode computed";
  }
}

MeasuredBounds* RoundingMeasure::bounds_of(const std::string& output) {
  const auto found = outputs_.find(output);
  return found == outputs_.end() || !found->second.bounds ? nullptr : &*found->second.bounds;
}

std::string RoundingMeasure::why_not(const std::string& output) const {
  const auto found = outputs_.find(output);
  if (found != outputs_.end() && !found->second.set_aside.empty()) return found->second.set_aside;
  return "no number in " + one_line(output) + " moved under another rounding direction";
}

RoundingFigures RoundingMeasure::figures() const {
  RoundingFigures all = {.measured = why_not_.empty()};
  for (const auto& [name, output] : outputs_) {
    if (!output.bounds) continue;
    all.worst_ratio = std::max(all.worst_ratio, output.bounds->figures().worst_ratio);
    all.uncertain += output.bounds->figures().uncertain;
  }
  return all;
}

}  // namespace assay
