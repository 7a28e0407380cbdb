#include "judge/mode_baseline.h"

#include <algorithm>
#include <functional>

#include "base/encoding.h"
#include "base/text.h"
#include "compare/survey.h"
#include "judge/classify.h"
#include "judge/compare_outputs.h"
#include "judge/signature/replacement.h"
#include "store/outputs.h"

namespace assay {
namespace {

bool shows_anything(const OutputFile& file) {
  std::string start(4096, '\0');
  start.resize(open_output(file)->read(start));
  return !trim(StreamDecoder().decode(start, true)).empty();
}

bool holds_number(const OutputFile& file, const CheckSpec& spec,
                  const std::vector<PrivatePath>& paths) {
  Reading raw = reading_of(file.name, spec, paths);
  raw.steps.clear();
  return survey_output(*open_output(file), raw, 1).numbers > 0;
}

Outputs only(Outputs outputs, const std::function<bool(const OutputFile&)>& keep) {
  std::erase_if(outputs.files, [&](const OutputFile& file) { return !keep(file); });
  return outputs;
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
  if (!mode.golden.empty()) std::erase_if(outputs_.files, is_stdout);
  // Only an import saves no provenance. It takes a lone empty file only from a test that checks
  // itself.
  if (is_saved() && saved_.provenance.run.empty()) {
    std::ranges::copy_if(
        outputs_.files, std::back_inserter(vouching_), [&](const OutputFile& file) {
          return shows_anything(file) || (is_stdout(file) && spec_.outputs.size() == 1);
        });
  }
  if (mode.golden.empty()) return;
  try {
    golden_ = read_golden(project / mode.golden);
  } catch (const Error& error) {
    problem_ = error.what();
    return;
  }
  // An output with the right hash is the golden output itself.
  if (!golden_->output && golden_->hash_matches(reference))
    golden_->output = *std::ranges::find_if(reference.outputs.files, is_stdout);
  if (!golden_->output) return;
  outputs_.files.insert(outputs_.files.begin(), *golden_->output);
  if (golden_->is_llvm || shows_anything(*golden_->output)) vouching_.push_back(*golden_->output);
}

bool ModeBaseline::is_partial() const { return golden_ && !is_saved() && spec_.outputs.size() > 1; }

bool ModeBaseline::vouches() const { return exists() && !vouching_.empty(); }

// Before any step: nothing vouches for a number that a step removed.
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
  const auto is_it = [&](const OutputFile& file) { return file.name == output; };
  if (std::ranges::none_of(vouching_, is_it)) return false;
  const Comparison comparison = compare_outputs(
      only(outputs_, is_it), only(reference_.outputs, is_it), spec_, Policy(), threads_);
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
  if (!vouches()) return spec;
  if (golden_ && golden_->output && !golden_->md5.empty()) {
    spec.expect.exit = reference_.exit_status.value_or(0);
    spec.expect.by_signal = is_signal_status(spec.expect.exit);
  }
  const Inspection seen = inspect(reference_, spec, Nan::kIsCompared);
  if (seen.failure) return spec;
  try {
    std::ranges::copy_if(seen.with_nans, std::back_inserter(spec.expect.vouched_nans),
                         [&](const std::string& output) { return has_same_nans(output); });
    if (seen.numbers == 0 && seen.emptied.empty() && !spec.expect.min_numbers && shows_no_number())
      spec.expect.min_numbers = 0;
  } catch (const BadOutput&) {
    // A file that cannot be read vouches for nothing.
  }
  return spec;
}

Comparison ModeBaseline::compare(const Capture& side, const Policy& policy, Scope scope) const {
  Outputs actual = declared_outputs(side.outputs, spec_);
  if (golden_ && !golden_->output) {
    if (!golden_->hash_matches(side)) {
      return {.agree = false,
              .policy = PolicyKind::kExact,
              .difference = Difference::kText,
              .note =
                  "the golden file holds only an MD5, which stdout does not have; no step or "
                  "tolerance can apply to a hash"};
    }
    std::erase_if(actual.files, is_stdout);
  }
  if (scope == Scope::kSavedOutputs || is_partial()) {
    // By the entries of `outputs`, since a further match of a glob is a difference.
    actual = only(actual, [&](const OutputFile& file) {
      return std::ranges::any_of(spec_.outputs, [&](const OutputRule& rule) {
        return rule.declares(file.name) &&
               std::ranges::any_of(outputs_.files, [&](const OutputFile& kept) {
                 return rule.declares(kept.name);
               });
      });
    });
  }
  const CompareAgain against = [&](const Outputs& saved) {
    return compare_outputs(saved, actual, spec_, policy, threads_, rounding_, &reference_outputs_);
  };
  Comparison comparison = against(outputs_);
  if (scope == Scope::kAllOutputs)
    comparison.replacement = find_replacement(comparison, outputs_, against);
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
        baseline.compare(reference, policy, ModeBaseline::Scope::kSavedOutputs).agree,
        baseline.compare(candidate, policy, ModeBaseline::Scope::kSavedOutputs).agree};
  };
  const AgreesWithBaseline agrees = under(current);
  return who_moved(agrees.reference || agrees.candidate ? agrees : under(for_baseline));
}

}  // namespace assay
