#include "judge/compare_files.h"

#include <algorithm>
#include <deque>
#include <set>

#include "compare/bounds_finder.h"
#include "compare/compare.h"
#include "execute/through.h"
#include "judge/bounds_warnings.h"
#include "judge/compare_flags.h"
#include "judge/compare_outputs.h"
#include "judge/compared_side.h"
#include "judge/doubts.h"
#include "judge/measure_rounding.h"
#include "judge/open_scopes.h"
#include "judge/warnings.h"
#include "os/host.h"

namespace assay {
namespace {

// Whether finding the doubts takes another look at the files.
bool may_raise_doubts(const Policy& policy, const Reading& reading) {
  return !policy.fields.empty() || !policy.lines.empty() ||
         std::ranges::any_of(reading.steps,
                             [](auto& step) { return step.scope.until.has_value(); });
}

// Pairs of files, compared one after the other.
class FilePairs {
 public:
  FilePairs(const CompareRequest& request, const Mode& mode)
      : request_(request), mode_(mode), policy_(policy_from_flags(mode.check.current, request)) {}

  void compare(const std::string& output, const std::string& expected, const std::string& actual,
               bool is_one_of_many) {
    const Reading& reading =
        readings_.emplace_back(reading_from_flags(mode_.check, output, request_, is_one_of_many));
    if (reading.format == Format::kFortran && !reading.dtype && is_tolerant(policy_.kind))
      fail(
          "Fortran records do not say what they hold, so a tolerance needs --dtype, such as "
          "float64");
    const std::optional<Command> through = through_of(output, mode_.check.outputs);
    const bool is_read_again =
        may_raise_doubts(policy_, reading) || (is_one_of_many && !reading.steps.empty());
    ComparedSide left(expected, reading.format, through, is_read_again);
    ComparedSide right(actual, reading.format, through, is_read_again);
    try {
      findings_.push_back(
          compare_output(output, left.source(), right.source(), reading, policy_,
                         {.threads = core_count(), .count_all_tokens = is_one_of_many}));
    } catch (const BadOutput& bad) {
      fail("cannot compare {} with {}: {}", expected, actual, bad.what());
    }
    // The findings name a scope that opened again only if just one side has it.
    const Findings& found = findings_.back();
    if (found.unclosed_scope) open_.unclosed = &reading.steps[*found.unclosed_scope];
    if (found.reopened_scope) open_.reopened[output] = &reading.steps[*found.reopened_scope];
    if (!is_read_again) return;
    add_to_spec(output, reading);
    expected_.files.push_back(left.file(output));
    actual_.files.push_back(right.file(output));
    copies_.push_back(left.release_copy());
    copies_.push_back(right.release_copy());
  }

  void add_unpaired(const std::string& name, bool is_expected) {
    findings_.push_back(only_on_one_side(name, is_expected));
  }

  // Renames the only output. With no rule it is no stream, so it goes by the name of its file.
  void rename_output(const std::string& name) { findings_.front().output = printable(name); }

  ComparedFiles conclusion() const {
    Comparison comparison = conclude(findings_, policy_);
    if (comparison.rounding && comparison.numbers.failing > 0)
      note_unmeasured(comparison,
                      "'assay compare' has no program with which to make rounding runs");
    if (const auto why = comparison.agree ? why_nothing_is_shown() : std::nullopt) {
      comparison.agree = false;
      comparison.note = *why;
    }
    if (!comparison.agree || expected_.files.empty()) return {comparison};
    std::vector<Warning> warnings = warnings_about(comparison);
    apply_allowances(mode_.check.allow, warnings);
    return {comparison, warnings};
  }

 private:
  // Writes the reading, which the rule and the flags gave together, into `spec_`, under which the
  // search for doubts reads the files again.
  void add_to_spec(const std::string& output, const Reading& reading) {
    for (const std::string& name : reading.names)
      spec_.outputs.push_back(
          {.file = name, .format = reading.format, .as = output, .dtype = reading.dtype});
    for (Step step : reading.steps) {
      step.in = output;
      spec_.normalize.push_back(std::move(step));
    }
  }

  std::optional<std::string> why_nothing_is_shown() const {
    if (auto why = why_scopes_spoil(open_, {})) return why;
    if (findings_.empty()) return "both folders are empty, so nothing was compared";
    if (request_.allow_empty ||
        std::ranges::any_of(findings_, [](auto& one) { return one.tokens.expected > 0; }))
      return std::nullopt;
    return "both sides are blank after normalizing, so nothing was compared; --allow-empty accepts "
           "that";
  }

  // The expected file stands for a golden one, so it vouches for an overflow.
  std::vector<Warning> warnings_about(const Comparison& comparison) const {
    Policy policy = policy_;
    // Entries that are meant for the rule's other outputs are not dead.
    std::erase_if(policy.fields, [&](const FieldBounds& entry) {
      return std::ranges::none_of(readings_,
                                  [&](auto& one) { return applies_to_output(entry, one); });
    });
    BoundsUse use = find_bounds_use(expected_, spec_, policy);
    const std::vector<Warning> doubts =
        dead_field_doubts(use, policy, comparison, [&](const Policy& stricter) {
          return compare_outputs(expected_, actual_, spec_, stricter, core_count());
        });
    std::vector<Warning> warnings = std::move(use.warnings);
    for (const Warning& doubt : doubts)
      std::ranges::replace(warnings, doubt.subject, doubt, &Warning::subject);
    Inspection seen = inspect({.outputs = expected_}, spec_, Nan::kIsCompared);
    if (request_.allow_empty) seen.emptied.clear();
    std::ranges::move(output_warnings(seen, nullptr), std::back_inserter(warnings));
    return warnings;
  }

  const CompareRequest& request_;
  const Mode& mode_;
  Policy policy_;
  std::deque<Reading> readings_;
  std::vector<Findings> findings_;
  OpenScopes open_;
  // Of the files that are read again.
  CheckSpec spec_ = {.outputs = {}};
  Outputs expected_;
  Outputs actual_;
  std::vector<std::unique_ptr<TemporaryFolder>> copies_;
};

// The relative names of all files, also of hidden ones and of those behind links.
std::set<std::string> files_under(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
    if (entry.is_directory()) continue;
    if (!entry.is_regular_file())
      fail("cannot compare {}: it is not a file", entry.path().string());
    names.insert(entry.path().lexically_relative(folder));
  }
  return names;
}

void compare_folders(const CompareRequest& request, FilePairs& pairs) {
  if (request.output) fail("--output is for two files; in folders, each file goes by its name");
  const fs::path expected = request.expected;
  const fs::path actual = request.actual;
  std::set<std::string> unpaired = files_under(actual);
  for (const std::string& name : files_under(expected)) {
    if (unpaired.erase(name) > 0) {
      pairs.compare(name, expected / name, actual / name, true);
    } else {
      pairs.add_unpaired(name, true);
    }
  }
  for (const std::string& name : unpaired) pairs.add_unpaired(name, false);
}

bool names_a_folder(const std::string& name) { return name != "-" && fs::is_directory(name); }

}  // namespace

ComparedFiles compare_files(const CompareRequest& request) {
  require_two_readable(request.expected, request.actual);
  const Mode mode = mode_from_rule(request);
  FilePairs pairs(request, mode);
  if (names_a_folder(request.expected) && names_a_folder(request.actual)) {
    compare_folders(request, pairs);
  } else {
    pairs.compare(output_from_flags(mode.check, request), request.expected, request.actual, false);
    if (!request.rule && !request.output && fs::is_regular_file(request.actual))
      pairs.rename_output(fs::path(request.actual).filename());
  }
  return pairs.conclusion();
}

int status_of(const ComparedFiles& compared) {
  if (!compared.comparison.agree) return kStatusFailed;
  return open_doubt(compared.warnings) ? kStatusTrouble : kStatusOk;
}

}  // namespace assay
