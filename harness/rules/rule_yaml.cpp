#include "rules/rule_yaml.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/text.h"
#include "rules/output_yaml.h"
#include "rules/policy_yaml.h"
#include "rules/rule_keys.h"
#include "rules/rule_values.h"
#include "rules/steps_yaml.h"
#include "rules/timing_yaml.h"

namespace assay {
namespace {

std::string path_in(const std::string& folder, const std::string& path) {
  return (std::filesystem::path(folder) / path).lexically_normal().string();
}

bool is_at_or_below(const std::string& path, const std::string& folder) {
  return path == folder || path.starts_with(folder + "/");
}

// A mode, as the levels so far have left it.
struct Draft {
  Mode mode;
  std::map<std::string, Location> set_at;  // by key
};

class RuleReader {
 public:
  RuleReader(const RuleContext& context, Mistakes& mistakes)
      : context_(context), mistakes_(mistakes) {
    if (context.suite) variant_names_ = context.suite->suite.variant_names();
  }

  Benchmark read(const YamlField& root, Benchmark benchmark) {
    Draft shared;
    const std::string usual_source = "benchmarks/" + benchmark.name;
    if (context_.look_at && context_.look_at(usual_source) == PathKind::kFolder) {
      shared.mode.build.source.folder = usual_source;
    }
    std::optional<YamlField> modes;
    std::optional<Command> prepare_command;
    for (const auto& level :
         {context_.suite ? context_.suite->defaults : std::nullopt, std::optional(root)}) {
      if (!level) continue;
      level->allow_keys(kRuleKeys);
      apply(*level, shared);
      if (const auto prepare = level->find("prepare"))
        prepare_command = read_optional_command(*prepare);
      if (level->find("modes")) modes = level->find("modes");
    }
    benchmark.shared = shared.mode;
    if (prepare_command) {
      check_source(shared);
      benchmark.prepare = shared.mode.build;
      benchmark.prepare->command = prepare_command;
    }
    if (modes) {
      benchmark.modes = read_modes(*modes, shared);
    } else {
      benchmark.modes = {finish(shared, kDefaultMode, root.where())};
    }
    check_step_outputs(benchmark);
    return benchmark;
  }

 private:
  // `build:` with no value takes back an inherited one.
  static std::optional<Command> read_optional_command(const YamlField& field) {
    return field.is_null() ? std::nullopt : std::optional(read_command(field));
  }

  std::vector<Mode> read_modes(const YamlField& field, const Draft& shared) {
    constexpr size_t kMostModes = 1000;
    const std::vector<YamlField> entries = field.entries();
    if (entries.size() > kMostModes || (entries.empty() && (field.is_map() || field.is_null()))) {
      field.complain(fmt::format("'modes' needs from 1 to {} modes; leave it out for a single one",
                                 kMostModes));
      return {};
    }
    std::vector<Mode> modes;
    for (const YamlField& entry : entries) {
      check_name(entry, entry.key());
      entry.allow_keys(kRuleKeys);
      for (const char* key : {"modes", "prepare"}) {
        if (const auto misplaced = entry.find(key)) {
          misplaced->complain(fmt::format(
              "'{}' belongs to the benchmark as a whole; move it out of the mode", key));
        }
      }
      Draft draft = shared;
      apply(entry, draft);
      modes.push_back(finish(draft, entry.key(), entry.where()));
    }
    return modes;
  }

  void apply(const YamlField& level, Draft& draft) const {
    for (const YamlField& field : level.entries()) {
      draft.set_at[field.key()] = field.where();
      apply_running_key(field, draft.mode);
      apply_judging_key(field, draft.mode);
    }
    draft.mode.build.limits = draft.mode.run.limits;
    draft.mode.run.outputs = draft.mode.check.outputs;
  }

  void apply_running_key(const YamlField& field, Mode& mode) const {
    const std::string& key = field.key();
    if (key == "source") mode.build.source.folder = field.text();
    if (key == "dir") mode.build.source.dir = read_inner_path(field);
    if (key == "link") {
      mode.build.source.link.clear();
      for (const YamlField& item : field.items())
        mode.build.source.link.push_back(read_inner_path(item));
    }
    if (key == "build") mode.build.command = read_optional_command(field);
    if (key == "run") mode.run.command = read_command(field);
    if (key == "env") {
      if (auto level = read_env(field); !level.empty()) mode.build.env.push_back(std::move(level));
    }
    if (key == "stdin") mode.run.stdin_file = field.any_text();
    if (key == "outputs") mode.check.outputs = read_outputs(field);
    if (key == "max_output") mode.run.limits.max_output = read_size(field);
    if (key == "timeout") {
      mode.run.limits.timeout = field.number();
      if (parse_number(field.any_text()) == 0.0)
        field.complain("'timeout' must be more than 0 seconds");
    }
    if (key == "skip") mode.skip = read_skip(field);
    if (key == "variants") {
      mode.variants = read_variant_names(field, known_variants());
      if (mode.variants.empty())
        field.complain("'variants' is empty; leave it out for all, or use 'skip'");
    }
  }

  void apply_judging_key(const YamlField& field, Mode& mode) const {
    const std::string& key = field.key();
    if (key == "purpose") mode.purpose = field.choice<Purpose>();
    if (key == "normalize")
      std::ranges::move(read_steps(field), std::back_inserter(mode.check.normalize));
    if (key == "expect") merge_expectations(field, mode.check.expect);
    if (key == "current") mode.check.current = read_policy(field);
    if (key == "baseline") mode.check.baseline = read_policy(field);
    if (key == "timing") merge_timing(field, mode.timing);
    if (key == "audit") mode.audit = read_audit(field);
    if (key == "timer")
      mode.timer = field.is_null() ? std::nullopt : std::optional(read_timer_rule(field));
    if (key == "known_failure") {
      mode.pin = field.is_null() ? std::nullopt : std::optional(read_pin(field, known_variants()));
    }
  }

  static std::optional<std::string> read_skip(const YamlField& field) {
    const std::string reason(trim(field.text()));
    const std::string word = lower_case(reason);
    if (word == "false" || word == "no") return std::nullopt;
    if (word == "true" || word == "yes")
      field.complain("'skip' takes the reason, such as: skip: needs a licence");
    return reason;
  }

  const std::vector<std::string>* known_variants() const {
    return context_.suite ? &variant_names_ : nullptr;
  }

  Mode finish(Draft draft, const std::string& name, const Location& where) const {
    Mode& mode = draft.mode;
    mode.name = name;
    if (!draft.set_at.contains("baseline")) mode.check.baseline = mode.check.current;
    if (!draft.set_at.contains("run") && context_.needs_run && !mode.skip) {
      mistakes_.add(where, name == kDefaultMode
                               ? "no 'run' command; add one, such as: run: ./program"
                               : fmt::format("the mode '{}' has no 'run' command, nor has the rule",
                                             one_line(name)));
    }
    if (!mode.skip) check_source(draft);
    for (const OutputRule& output : mode.check.outputs) check_output(output, mode.build.source);
    return mode;
  }

  void check_source(const Draft& draft) const {
    if (!context_.look_at) return;
    const Source& source = draft.mode.build.source;
    if (!source.folder.empty() && context_.look_at(source.folder) != PathKind::kFolder) {
      return mistakes_.add(
          draft.set_at.at("source"),
          fmt::format("the source '{}' is not a folder; a relative path starts in the project",
                      one_line(source.folder)));
    }
    const auto kind_of = [&](const std::string& path) {
      return source.folder.empty() ? PathKind::kMissing
                                   : context_.look_at(path_in(source.folder, path));
    };
    if (!source.dir.empty() && kind_of(source.dir) != PathKind::kFolder) {
      mistakes_.add(draft.set_at.at("dir"),
                    fmt::format("'dir' names no folder '{}' in the source", one_line(source.dir)));
    }
    for (const std::string& link : source.link) {
      if (kind_of(link) == PathKind::kMissing) {
        mistakes_.add(draft.set_at.at("link"),
                      fmt::format("'link' names nothing at '{}'; its paths start in the source",
                                  one_line(link)));
      } else if (link == "." || is_at_or_below(source.dir, link)) {
        mistakes_.add(
            draft.set_at.at("link"),
            fmt::format("commands would start inside the link '{}', and so write to the source",
                        one_line(link)));
      }
    }
  }

  void check_output(const OutputRule& output, const Source& source) const {
    if (is_stream(output.file) || output.file.empty()) return;
    const std::string path = path_in(source.dir, output.file);
    const std::string shown = one_line(output.file);
    if (climbs_out(path)) {
      mistakes_.add(output.where,
                    fmt::format("the output '{}' is outside the copy of the source; for a program "
                                "inside a larger tree, use 'source' and 'dir'",
                                shown));
    } else if (path == "." || path.ends_with('/')) {
      mistakes_.add(
          output.where,
          fmt::format("the output '{}' is a folder; name its files, as in 'out/*'", shown));
    }
    for (const std::string& link : source.link) {
      if (is_at_or_below(path, link)) {
        mistakes_.add(output.where, fmt::format("the output '{}' is under the link '{}', which is "
                                                "the user's own data; write it elsewhere",
                                                shown, one_line(link)));
      }
    }
  }

  // A step of the rule needs its output in only one of the modes, and one of `defaults` in none.
  void check_step_outputs(const Benchmark& benchmark) const {
    if (!context_.needs_run) return;
    std::vector<OutputRule> outputs;
    std::vector<std::string> known;
    for (const Mode& mode : benchmark.modes)
      outputs.insert(outputs.end(), mode.check.outputs.begin(), mode.check.outputs.end());
    std::ranges::transform(outputs, std::back_inserter(known), &OutputRule::file);
    for (const Mode& mode : benchmark.modes) {
      for (const Step& step : mode.check.normalize) {
        const auto names_it = [&](const OutputRule& output) {
          return output.file == step.in || output.declares(step.in);
        };
        if (step.in.empty() || step.where.file != benchmark.file ||
            std::ranges::any_of(outputs, names_it))
          continue;
        mistakes_.add(step.where,
                      fmt::format("'in' must name one of 'outputs', and '{}' is not one{}",
                                  one_line(step.in), did_you_mean(step.in, known)));
      }
    }
  }

  const RuleContext& context_;
  Mistakes& mistakes_;
  std::vector<std::string> variant_names_;
};

}  // namespace

Benchmark parse_rule(std::string_view bytes, const std::string& file, const std::string& name,
                     const RuleContext& context, Mistakes& mistakes) {
  Benchmark benchmark = {.name = name, .file = file};
  const auto root = YamlField::parse(bytes, file, mistakes);
  return root ? RuleReader(context, mistakes).read(*root, std::move(benchmark)) : benchmark;
}

}  // namespace assay
