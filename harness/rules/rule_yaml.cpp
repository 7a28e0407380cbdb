#include "rules/rule_yaml.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/glob.h"
#include "base/text.h"
#include "rules/case_binding.h"
#include "rules/output_yaml.h"
#include "rules/path_checks.h"
#include "rules/rule_keys.h"
#include "rules/rule_values.h"

namespace assay {
namespace {

// A rule with some of its `cases` applied, before any case's values are put in.
struct RuleDraft {
  ModeDraft shared;
  std::optional<Command> prepare;
  std::vector<ModeDraft> modes;
};

// Complains of each of `keys` in the level, which is a `place` such as "mode" inside its `owner`.
void refuse_keys(const YamlField& level, const Keys& keys, std::string_view owner,
                 std::string_view place) {
  for (const std::string& key : keys) {
    if (const auto misplaced = level.find(key))
      misplaced->complain(fmt::format("'{}' belongs to the {} as a whole; move it out of the {}",
                                      key, owner, place));
  }
}

// Such a mode would pass without the check that its own keys ask for.
void refuse_ignored_keys(const YamlField& entry, const Mode& inherited, const Mode& mode) {
  const auto own = [&](const char* key) {
    const auto field = entry.find(key);
    return field && !field->is_null() ? field : std::nullopt;
  };
  const bool is_performance = mode.purpose == Purpose::kPerformance;
  if (const auto golden = own("golden"); golden && is_performance)
    golden->complain("a performance mode is compared with nothing; write 'purpose: both'");
  const bool inherits_timing_of_build =
      inherited.timing.of == Timed::kBuild && mode.timing.of == Timed::kBuild;
  if (inherits_timing_of_build && (own("timer") || (is_performance && own("run"))))
    entry.complain(
        "this mode inherits 'timing: {of: build}', so its run would not be timed; give it "
        "'timing: {of: run}'");
}

// Gives the modes that share a build the widest of their limits for it.
void share_build_limits(Benchmark& benchmark) {
  for (const Mode& mode : benchmark.modes) {
    Limits& first = benchmark.modes[benchmark.build_group(mode)].build.limits;
    first = widest(first, mode.build.limits);
  }
  for (Mode& mode : benchmark.modes)
    mode.build.limits = benchmark.modes[benchmark.build_group(mode)].build.limits;
}

// The variables that do not have the same value in all cases.
std::set<std::string> varying_variables(const std::vector<Case>& cases) {
  struct FirstValue {
    std::string value;
    size_t cases = 0;  // how many cases give the variable this value
  };
  std::map<std::string, FirstValue> first_values;
  for (const Case& one : cases) {
    for (const Assignment& variable : one.variables) {
      FirstValue& first =
          first_values.try_emplace(variable.name, FirstValue{variable.value}).first->second;
      if (first.value == variable.value) ++first.cases;
    }
  }
  std::set<std::string> varying;
  for (const auto& [name, first] : first_values) {
    if (first.cases < cases.size()) varying.insert(name);
  }
  return varying;
}

// Whether the level, or a mode or a case inside it, has a `run` command.
bool gives_a_run(const YamlField& level) {
  if (const auto run = level.find("run"); run && !run->is_null()) return true;
  return std::ranges::any_of(std::array{"modes", "cases"}, [&](const char* key) {
    const auto inner = level.find(key);
    return inner && std::ranges::any_of(inner->entries(), gives_a_run);
  });
}

// Removes what a mode that only builds has inherited about running and comparing.
void make_compile_only(Mode& mode) {
  mode.build.is_the_test = true;
  mode.purpose = mode.timing.of == Timed::kBuild ? Purpose::kBoth : Purpose::kCorrectness;
  mode.check = {.expect = {.skip = mode.check.expect.skip, .min_numbers = 0},
                .allow = mode.check.allow};
  mode.run = {};
  mode.policies.clear();
  mode.timer.reset();
  mode.repeat = 1;
}

// Makes the benchmarks of one rule, in two stages. draft_with() merges the levels, once for each
// set of `cases` entries that some case matches. bind() then copies that draft for each case, puts
// in the case's values, and checks the paths.
class RuleReader {
 public:
  RuleReader(const YamlField& root, Benchmark prototype, const RuleContext& context,
             Mistakes& mistakes)
      : prototype_(std::move(prototype)),
        context_(context),
        mistakes_(mistakes),
        where_(root.where()),
        goldens_(prototype_.name, prototype_.file, context.files, *context.golden_claims,
                 mistakes) {
    if (context.suite && context.suite->defaults) levels_.push_back(*context.suite->defaults);
    levels_.push_back(root);
  }

  std::vector<Benchmark> read() {
    const auto each = last_of("each");
    const auto overrides = last_of("cases");
    if (overrides && !each) overrides->complain("'cases' needs 'each', which makes them");
    if (overrides) overrides_ = overrides->entries();
    prototype_.inherits_cases = overrides && overrides->where().file != prototype_.file;
    const std::string source = draft_with({}).shared.mode.build.source.folder;

    NamePatterns patterns;
    for (const YamlField& entry : overrides_) patterns.add(entry.key());
    std::vector<Benchmark> benchmarks;
    std::vector<bool> is_used(overrides_.size());
    std::vector<std::string> case_names;
    std::vector<Case> cases = cases_of(each, source);
    const std::set<std::string> varying = varying_variables(cases);
    for (Case& one : cases) {
      const std::vector<size_t> matching =
          one.name.empty() ? std::vector<size_t>() : patterns.matching(one.name);
      for (const size_t index : matching) is_used[index] = true;
      if (!one.name.empty()) {
        one.variables.push_back({kCaseVariable, literal_value(one.name), each->where()});
        case_names.push_back(one.name);
      }
      const RuleDraft& draft = draft_with(matching);
      const UnnamedVariables unnamed = unnamed_variables(one, draft.prepare, draft.modes);
      one.unnamed = unnamed.anywhere;
      Benchmark& benchmark = benchmarks.emplace_back(bind(draft, one));
      std::ranges::copy_if(unnamed.by_commands, std::back_inserter(benchmark.unnamed_variables),
                           [&](const std::string& name) { return varying.contains(name); });
    }
    for (size_t i = 0; i < overrides_.size() && !case_names.empty() && !context_.seeds; ++i) {
      const std::string& key = overrides_[i].key();
      if (!is_used[i])
        overrides_[i].complain(
            fmt::format("'{}' matches no case{}", one_line(key), did_you_mean(key, case_names)));
    }
    goldens_.check_all_found(each.has_value());
    return benchmarks;
  }

 private:
  std::vector<Case> cases_of(const std::optional<YamlField>& each,
                             const std::string& source) const {
    if (context_.seeds && !each) mistakes_.add(where_, kNeedsSeeds);
    if (!each || !context_.needs_run) return std::vector<Case>(1);
    return context_.seeds ? seed_cases(*each, *context_.seeds)
                          : read_cases(*each, source, context_.files);
  }

  // The value of a key in the rule, or else in `defaults`. A key with no value takes back the
  // inherited one.
  std::optional<YamlField> last_of(std::string_view key) const {
    std::optional<YamlField> last;
    for (const YamlField& level : levels_) {
      if (const auto field = level.find(key)) last = field->is_null() ? std::nullopt : field;
    }
    return last;
  }

  const Suite* suite() const { return context_.suite ? &context_.suite->suite : nullptr; }

  // The rule with these entries of `cases` applied. `overrides` are indices into `overrides_`.
  const RuleDraft& draft_with(const std::vector<size_t>& overrides) {
    const auto [entry, is_new] = drafts_.try_emplace(overrides);
    RuleDraft& draft = entry->second;
    if (!is_new) return draft;
    const std::string usual_source = "benchmarks/" + prototype_.name;
    if (context_.files.look_at && context_.files.look_at(usual_source) == PathKind::kFolder)
      draft.shared.mode.build.source.folder = usual_source;

    std::vector<YamlField> levels = levels_;
    for (const size_t index : overrides) {
      levels.push_back(overrides_[index]);
      refuse_keys(levels.back(), {"each", "cases"}, "rule", "case");
    }
    std::optional<YamlField> modes;
    for (const YamlField& level : levels) {
      level.allow_keys(kRuleKeys);
      apply_level(level, suite(), draft.shared);
      if (const auto prepare = level.find("prepare"))
        draft.prepare = read_optional_command(*prepare);
      if (level.find("modes")) modes = level.find("modes");
    }
    draft.modes = modes ? read_modes(*modes, draft.shared)
                        : std::vector{finish(draft.shared, kDefaultMode, where_)};
    check_pinned_modes(draft.modes);
    return draft;
  }

  // Complains of a pin for a mode that the rule lacks. A pin in `defaults` is exempt, since it may
  // be meant for other rules.
  void check_pinned_modes(const std::vector<ModeDraft>& modes) const {
    std::vector<std::string> names;
    names.reserve(modes.size());
    for (const ModeDraft& draft : modes) names.push_back(draft.mode.name);
    for (const ModeDraft& draft : modes) {
      for (const Pin& pin : draft.mode.pins) {
        for (const std::string& name : pin.modes) {
          if (context_.needs_run && pin.where.file == prototype_.file &&
              std::ranges::count(names, name) == 0)
            mistakes_.add(pin.where, fmt::format("there is no mode '{}' to pin{}", one_line(name),
                                                 did_you_mean(name, names)));
        }
      }
    }
  }

  std::vector<ModeDraft> read_modes(const YamlField& field, const ModeDraft& shared) const {
    constexpr size_t kMostModes = 1000;
    const std::vector<YamlField> entries = field.entries();
    if (entries.size() > kMostModes || (entries.empty() && (field.is_map() || field.is_null()))) {
      field.complain(fmt::format("'modes' needs from 1 to {} modes; leave it out for a single one",
                                 kMostModes));
      return {};
    }
    std::vector<ModeDraft> modes;
    for (const YamlField& entry : entries) {
      check_name(entry, entry.key());
      entry.allow_keys(kRuleKeys);
      refuse_keys(entry, {"modes", "prepare", "each", "cases"}, "benchmark", "mode");
      ModeDraft draft = shared;
      apply_level(entry, suite(), draft);
      refuse_ignored_keys(entry, shared.mode, draft.mode);
      modes.push_back(finish(std::move(draft), entry.key(), entry.where()));
    }
    return modes;
  }

  // Fills in what follows from the mode's keys once all levels are applied.
  ModeDraft finish(ModeDraft draft, const std::string& name, const Location& where) const {
    Mode& mode = draft.mode;
    mode.name = name;
    if (!draft.set_at.contains("baseline")) mode.check.baseline = mode.check.current;
    if (mode.timing.of == Timed::kBuild) {
      if (!mode.build.command && !mode.skip)
        mistakes_.add(where, "'timing: {of: build}' needs a 'build' command");
      if (mode.purpose == Purpose::kCorrectness) mode.purpose = Purpose::kBoth;
      mode.timer.reset();
    }
    if (mode.run.command != Command() || !context_.needs_run || mode.skip) return draft;
    if (is_meant_to_compile_only(draft)) {
      make_compile_only(mode);
    } else if (!draft.set_at.contains("run") || draft.takes_back_run) {
      mistakes_.add(where, name == kDefaultMode
                               ? "no 'run' command; add one, such as: run: ./program"
                               : fmt::format("the mode '{}' has no 'run' command, nor has the rule",
                                             one_line(name)));
    }
    return draft;
  }

  // Whether a mode with no `run` is a compile-only test. A `run` that was only forgotten must not
  // pass as one. So the rule itself must give the `build`, or a `run` with no value, and must have
  // no key about a run. If another mode or case of the rule does run, only a `run` with no value
  // will do.
  bool is_meant_to_compile_only(const ModeDraft& draft) const {
    const auto is_own = [&](const char* key) {
      return draft.set_at.contains(key) && draft.set_at.at(key).file == prototype_.file;
    };
    const Mode& mode = draft.mode;
    if (!mode.build.command) return false;
    if (gives_a_run(levels_.back())) return draft.takes_back_run;
    const ExpectSpec& expect = mode.check.expect;
    const bool expects_output = !expect.match.empty() || !expect.forbid.empty() ||
                                !expect.values.empty() || expect.exits != ExpectSpec().exits;
    return (is_own("build") || draft.takes_back_run) && !(is_own("expect") && expects_output) &&
           std::ranges::none_of(std::array{"golden", "outputs", "stdin", "run_env", "normalize",
                                           "current", "baseline", "timer", "purpose", "repeat"},
                                is_own);
  }

  Mode bind(const ModeDraft& draft, const Case& one) {
    Mode mode = draft.mode;
    bind_case(one, mode, draft, mistakes_);
    for (const OutputRule& output : mode.check.outputs)
      check_output(output, mode.build.source, mistakes_);
    require_record_types(mode, mistakes_);
    if (!mode.skip) check_source(mode.build.source, draft.set_at, context_.files, mistakes_);
    if (mode.is_compared() && !context_.seeds) goldens_.bind(one, draft, mode);
    return mode;
  }

  Benchmark bind(const RuleDraft& draft, const Case& one) {
    Benchmark benchmark = prototype_;
    if (!one.name.empty()) benchmark.name += "/" + one.name;
    benchmark.shared = draft.shared.mode;
    if (draft.prepare) {
      BuildSpec& prepare = benchmark.prepare.emplace(draft.shared.mode.build);
      prepare.command = draft.prepare;
      bind_case(one, prepare, draft.shared, mistakes_);
      check_source(prepare.source, draft.shared.set_at, context_.files, mistakes_);
    }
    for (const ModeDraft& mode : draft.modes) benchmark.modes.push_back(bind(mode, one));
    share_build_limits(benchmark);
    if (context_.needs_run) check_step_outputs(benchmark, mistakes_);
    return benchmark;
  }

  Benchmark prototype_;  // what all the rule's benchmarks start from
  const RuleContext& context_;
  Mistakes& mistakes_;
  Location where_;
  GoldenFinder goldens_;
  std::vector<YamlField> levels_;                    // `defaults`, and the rule
  std::vector<YamlField> overrides_;                 // the entries of `cases`
  std::map<std::vector<size_t>, RuleDraft> drafts_;  // by the argument of draft_with()
};

}  // namespace

std::vector<Benchmark> parse_benchmarks(std::string_view bytes, const std::string& file,
                                        const std::string& name, const RuleContext& context,
                                        Mistakes& mistakes) {
  const auto root = YamlField::parse(bytes, file, mistakes);
  if (!root) return {};
  return RuleReader(*root, {.name = name, .file = file, .rule = name}, context, mistakes).read();
}

Benchmark parse_rule(std::string_view bytes, const std::string& file, const std::string& name,
                     const RuleContext& context, Mistakes& mistakes) {
  std::vector<Benchmark> all = parse_benchmarks(bytes, file, name, context, mistakes);
  return all.empty() ? Benchmark{.name = name, .file = file} : std::move(all.front());
}

}  // namespace assay
