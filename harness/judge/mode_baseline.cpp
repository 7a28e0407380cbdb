#include "judge/mode_baseline.h"

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "compare/survey.h"
#include "judge/classify.h"
#include "judge/compare_outputs.h"
#include "judge/signature/replacement.h"
#include "store/outputs.h"

namespace assay {
namespace {

bool holds_number(const OutputFile& file, const CheckSpec& spec,
                  const std::vector<PrivatePath>& paths) {
  Reading raw = reading_of(file.name, spec, paths);
  raw.steps.clear();
  return survey_output(*open_output(file), raw, 1).numbers > 0;
}

bool is_stdout(const OutputFile& file) { return file.name == kStdout; }

}  // namespace

ModeBaseline::ModeBaseline(SavedBaseline saved, const fs::path& project, const Mode& mode,
                           const Capture& reference, size_t threads, const RoundingRuns* rounding)
    : saved_(std::move(saved)),
      spec_(mode.check),
      reference_(reference),
      threads_(threads),
      rounding_(rounding),
      outputs_(declared_outputs(saved_.outputs, spec_)),
      reference_outputs_(declared_outputs(reference.outputs, spec_)) {
  if (!is_saved() && saved_.state != SavedBaseline::State::kAbsent) problem_ = saved_.problem;
  if (is_saved() && mode.is_compile_only())
    problem_ = "it has a baseline, but no 'run' command; add one, or: assay baseline prune";
  std::erase_if(outputs_.files, [&](const OutputFile& file) { return mode.has_golden(file.name); });
  // An imported baseline, which is known by its lack of provenance, vouches as a golden file does.
  // A lone empty stdout counts, since `import` takes one only from a test that checks itself.
  if (is_saved() && saved_.provenance.run.empty()) {
    std::ranges::copy_if(
        outputs_.files, std::back_inserter(vouching_), [&](const OutputFile& file) {
          return shows_anything(file) || (is_stdout(file) && spec_.outputs.size() == 1);
        });
  }
  try {
    for (const GoldenFiles& files : mode.golden) {
      if (!files.paths.empty()) add_goldens(files.output, read_goldens(project, files, spec_));
    }
  } catch (const Error& error) {
    problem_ = error.what();
  }
  outputs_ = declared_outputs(outputs_, spec_);
}

void ModeBaseline::add_goldens(const std::string& output, std::vector<Golden> goldens) {
  if (Golden& first = goldens.front(); !first.md5.empty()) {
    hash_ = first;
    // An output with the right hash is the golden output itself.
    if (has_hash_of(reference_))
      first.output = *std::ranges::find_if(reference_.outputs.files, is_stdout);
  }
  goldens_[output] = std::move(goldens);
  const Golden& golden = *golden_for(output, reference_, spec_.baseline);
  if (!golden.output) return;
  outputs_.files.push_back(*golden.output);
  if (golden.is_llvm || shows_anything(*golden.output)) vouching_.push_back(*golden.output);
}

const Golden* ModeBaseline::golden_for(const std::string& output, const Capture& side,
                                       const Policy& policy) const {
  const auto goldens = goldens_.find(output);
  if (goldens == goldens_.end()) return nullptr;
  const Outputs actual = only_output(side.outputs, output);
  if (actual.files.empty() || side.failure) return &goldens->second.front();
  try {
    return &closest_golden(goldens->second, actual.files.front(),
                           reading_of(output, spec_, actual.paths), [&](const OutputFile& file) {
                             return compare_outputs({{file}}, actual, spec_, policy, threads_,
                                                    rounding_, &reference_outputs_);
                           });
  } catch (const BadOutput&) {
    return &goldens->second.front();  // the side fails for that, whichever it is held against
  }
}

bool ModeBaseline::is_partial() const {
  return !goldens_.empty() && std::ranges::any_of(reference_outputs_.files, [&](auto& file) {
    return !is_saved() && !goldens_.contains(file.name);
  });
}

// Whether that output of a run is compared with the baseline. It goes by the entries of `outputs`
// and not by names, since a further match of a glob is a difference. A golden file speaks only for
// its own output.
bool ModeBaseline::covers(const OutputFile& file, Extent extent) const {
  if (!is_saved()) return goldens_.contains(file.name);
  return extent == Extent::kAllOutputs ||
         std::ranges::any_of(spec_.outputs, [&](const OutputRule& rule) {
           return rule.declares(file.name) && std::ranges::any_of(outputs_.files, [&](auto& kept) {
                    return rule.declares(kept.name);
                  });
         });
}

bool ModeBaseline::vouches() const { return exists() && !vouching_.empty(); }

// Whether neither the golden files nor the reference have a number. It looks before any step, since
// nothing vouches for a number that a step removed.
bool ModeBaseline::shows_no_number() const {
  const auto none_in = [&](const Outputs& outputs) {
    return std::ranges::none_of(outputs.files, [&](const OutputFile& file) {
      return holds_number(file, spec_, outputs.paths);
    });
  };
  const auto is_vouched_for = [&](const OutputFile& file) {
    return std::ranges::count(vouching_, file.name, &OutputFile::name) > 0;
  };
  return std::ranges::all_of(reference_outputs_.files, is_vouched_for) && none_in({vouching_}) &&
         none_in(reference_outputs_);
}

bool ModeBaseline::has_same_nans(const std::string& output) const {
  if (std::ranges::count(vouching_, output, &OutputFile::name) == 0) return false;
  const Comparison comparison =
      compare_outputs(only_output(outputs_, output), only_output(reference_.outputs, output), spec_,
                      Policy(), threads_);
  return comparison.difference <= Difference::kNumeric && comparison.numbers.non_finite == 0;
}

bool ModeBaseline::shows_overflow(const std::string& output) const {
  const auto file = std::ranges::find(vouching_, output, &OutputFile::name);
  if (!exists() || file == vouching_.end()) return false;
  try {
    return survey_output(*open_output(*file), reading_of(output, spec_, outputs_.paths), 1)
        .overflow.has_value();
  } catch (const BadOutput&) {
    return false;
  }
}

CheckSpec ModeBaseline::vouched_spec() const {
  CheckSpec spec = spec_;
  if (const auto exit = matching_exit(reference_, spec.expect)) spec.expect.exits = {*exit};
  if (!vouches()) return spec;
  if (has_hash_of(reference_)) spec.expect.exits = {exit_of_status(*reference_.exit_status)};
  for (const auto& [output, goldens] : goldens_) {
    if (goldens.size() == 1) continue;
    Alternatives& alternatives = spec.alternatives.emplace_back(Alternatives{output});
    for (const Golden& golden : goldens) alternatives.files.push_back(*golden.output);
  }
  const Inspection seen = inspect(reference_, spec, Nan::kIsCompared);
  if (seen.failure) return spec;
  try {
    std::ranges::copy_if(seen.with_nans, std::back_inserter(spec.expect.golden_nans),
                         [&](const std::string& output) { return has_same_nans(output); });
    if (seen.numbers == 0 && seen.emptied.empty() && !spec.expect.min_numbers && shows_no_number())
      spec.expect.min_numbers = 0;
  } catch (const BadOutput&) {
    // A file that cannot be read vouches for nothing.
  }
  return spec;
}

Comparison ModeBaseline::compare(const Capture& side, const Policy& policy, Extent extent) const {
  Outputs actual = declared_outputs(side.outputs, spec_);
  std::erase_if(actual.files, [&](const OutputFile& file) { return !covers(file, extent); });
  if (hash_ && !has_hash_of(reference_)) {
    if (!has_hash_of(side)) {
      return {.agree = false,
              .policy = PolicyKind::kExact,
              .difference = Difference::kText,
              .note =
                  "the golden file holds only an MD5, which stdout does not have; no step or "
                  "tolerance can apply to a hash",
              .golden = hash_->path};
    }
    std::erase_if(actual.files, is_stdout);
  }
  Outputs expected = outputs_;
  std::map<std::string, std::string> golden_paths;
  for (OutputFile& file : expected.files) {
    const Golden* const golden = golden_for(file.name, side, policy);
    if (!golden) continue;
    file = *golden->output;
    golden_paths[file.name] = printable(golden->path);
  }
  const CompareAgain against = [&](const Outputs& saved) {
    return compare_outputs(saved, actual, spec_, policy, threads_, rounding_, &reference_outputs_);
  };
  Comparison comparison = against(expected);
  if (extent == Extent::kAllOutputs)
    comparison.replacement = find_replacement(comparison, expected, against);
  if (!comparison.agree && comparison.first) {
    comparison.golden = golden_paths[comparison.first->output];
  } else if (!is_saved() && !golden_paths.empty()) {
    comparison.golden = golden_paths.begin()->second;
  }
  return comparison;
}

std::optional<std::string> ModeBaseline::why_scopes_spoil(const OpenScopes& reference) const {
  OpenScopes own = reference;  // for the outputs that it lacks
  for (const OutputFile& file : outputs_.files) {
    const auto open = own.reopened.find(file.name);
    if (open == own.reopened.end()) continue;
    const Reading reading = reading_of(file.name, spec_, outputs_.paths);
    const auto reopened = survey_output(*open_output(file), reading, 1).reopened_scope;
    if (!reopened || reading.steps[*reopened] != *open->second) own.reopened.erase(open);
  }
  return assay::why_scopes_spoil(reference, own);
}

std::optional<Moved> find_who_moved(const ModeBaseline& baseline, const Capture& reference,
                                    const Capture& candidate, const Policy& current,
                                    const Policy& for_baseline) {
  const auto under = [&](const Policy& policy) {
    return AgreesWithBaseline{
        baseline.compare(reference, policy, ModeBaseline::Extent::kSavedOutputs).agree,
        baseline.compare(candidate, policy, ModeBaseline::Extent::kSavedOutputs).agree};
  };
  const AgreesWithBaseline agrees = under(current);
  return who_moved(agrees.reference || agrees.candidate ? agrees : under(for_baseline));
}

}  // namespace assay
