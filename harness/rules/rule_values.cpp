#include "rules/rule_values.h"

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "compare/steps/pattern.h"
#include "rules/rule_keys.h"

namespace assay {
namespace {

Scope read_scope(const Field& field) {
  Scope scope;
  if (const auto from = field.find("from")) scope.from = read_pattern(*from);
  if (const auto until = field.find("until")) scope.until = read_pattern(*until);
  return scope;
}

std::optional<Step> read_step(const Field& field) {
  if (!field.is_map()) {
    field.complain("a step looks like: - drop: '^timer:'");
    return std::nullopt;
  }
  field.allow_keys(kStepKeys);
  Step step = {.scope = read_scope(field), .where = field.where()};
  int actions = 0;
  bool enabled = true;
  for (const Field& entry : field.entries()) {
    const auto kind = from_name<StepKind>(entry.key());
    if (!kind) continue;
    ++actions;
    step.kind = *kind;
    if (kind == StepKind::kSort) {
      enabled = entry.flag();
    } else {
      step.pattern = read_pattern(entry);
    }
  }
  if (actions != 1) {
    field.complain(
        actions == 0 ? "a step needs one of drop, keep, mask or sort"
                     : "a step does one thing; start each of drop, keep, mask and sort with '- '");
  }
  if (const auto following = field.find("following")) {
    step.following = static_cast<int>(following->integer(0));
    if (step.kind != StepKind::kDrop) following->complain("'following' goes only with 'drop'");
  }
  if (const auto in = field.find("in")) step.in = in->text();
  if (const auto why = field.find("why")) step.why = trim(why->text());
  return enabled ? std::optional(step) : std::nullopt;
}

OutputRule read_output(const Field& field) {
  OutputRule output = {.where = field.where()};
  if (!field.is_map()) {
    output.file = field.text();
    return output;
  }
  field.allow_keys(kOutputKeys);
  if (const auto file = field.require("file")) output.file = file->text();
  if (const auto format = field.find("format")) output.format = format->choice<Format>();
  if (const auto as = field.find("as")) {
    output.as = read_inner_path(*as);
    if (output.is_stream() || output.as == kStdout || output.as == kStderr) {
      as->complain("'as' renames a file; stdout and stderr keep their names to themselves");
    }
  }
  return output;
}

std::vector<std::string> read_patterns(const Field& field) {
  std::vector<std::string> patterns;
  for (const Field& item : field.is_null() ? std::vector{field} : field.items()) {
    patterns.push_back(read_pattern(item));
  }
  return patterns;
}

}  // namespace

Command read_command(const Field& field) {
  if (field.is_map()) {
    field.complain(fmt::format(
        "'{}' must be a string or a list; put a command with ': ' or '{{' in quotes", field.key()));
    return {};
  }
  if (!field.is_list()) return {.script = field.text()};
  Command command;
  for (const Field& word : field.items()) command.words.push_back(word.any_text());
  if (command.words.empty() || command.words[0].empty()) {
    field.complain(fmt::format("'{}' needs a program to run", field.key()));
  }
  return command;
}

EnvironmentLevel read_env(const Field& field) {
  EnvironmentLevel level;
  for (const Field& entry : field.entries()) {
    if (!is_variable_name(entry.key())) {
      entry.complain(fmt::format(
          "'{}' cannot be a variable's name; write NAME: value, and quote a value that has a comma",
          one_line(entry.key())));
    } else if (entry.key() == "ASSAY_PROJECT" || entry.key() == "ASSAY_VARIANT" ||
               entry.key() == "ASSAY_INPUTS") {
      entry.complain(fmt::format("assay sets {} itself", entry.key()));
    }
    level.push_back({entry.key(), entry.any_text(), entry.where()});
  }
  std::ranges::stable_sort(level, {}, &Assignment::name);
  return level;
}

std::string read_pattern(const Field& field) {
  std::string pattern = field.any_text();
  if (field.is_list() || field.is_map()) return pattern;
  if (field.is_null()) return field.text();
  // A block scalar ends with a newline that nobody meant.
  if (pattern.ends_with('\n')) pattern.pop_back();
  if (const auto problem = pattern_problem(pattern)) field.complain(*problem);
  return pattern;
}

std::vector<Step> read_steps(const Field& field) {
  constexpr size_t kMostSteps = 1000;
  std::vector<Step> steps;
  const std::vector<Field> items = field.items();
  if (items.size() > kMostSteps) {
    field.complain(fmt::format("more than the limit of {} steps", kMostSteps));
    return steps;
  }
  for (const Field& item : items) {
    if (auto step = read_step(item)) steps.push_back(std::move(*step));
  }
  return steps;
}

std::vector<OutputRule> read_outputs(const Field& field) {
  std::vector<OutputRule> outputs;
  for (const Field& item : field.items()) {
    OutputRule output = read_output(item);
    const auto same = [&](const OutputRule& other) {
      return (other.as.empty() ? other.file : other.as) ==
             (output.as.empty() ? output.file : output.as);
    };
    if (std::ranges::any_of(outputs, same)) item.complain("two outputs would go by this name");
    outputs.push_back(std::move(output));
  }
  if (outputs.empty())
    field.complain("'outputs' is empty, so nothing would be compared; the default is [stdout]");
  return outputs;
}

uint64_t read_size(const Field& field) {
  static const std::vector<std::pair<std::string_view, double>> kUnits = {
      {"", 1},      {"b", 1},        {"kb", 1e3},     {"mb", 1e6},     {"gb", 1e9},
      {"tb", 1e12}, {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"tib", 0x1p40}};
  const std::string text = lower_case(field.any_text());
  for (const auto& [unit, bytes] : kUnits) {
    if (!text.ends_with(unit)) continue;
    const auto amount = parse_number(trim(text.substr(0, text.size() - unit.size())));
    if (amount && *amount * bytes >= 1 && *amount * bytes < 0x1p63)
      return static_cast<uint64_t>(*amount * bytes);
  }
  field.complain(fmt::format("'{}' must be a size such as 500 KB, 10 MB or 8 GB, not '{}'",
                             field.key(), one_line(field.any_text())));
  return 1;
}

Timer read_timer_rule(const Field& field) {
  field.allow_keys(kTimerKeys);
  Timer timer = {.scope = read_scope(field)};
  if (const auto unit = field.require("unit")) timer.unit = unit->choice<TimerUnit>();
  if (const auto match = field.require("match")) {
    timer.match = read_pattern(*match);
    if (!pattern_problem(timer.match) && Pattern(timer.match).group_count() != 1) {
      match->complain(
          "a timer's pattern needs exactly one capture group, around the number; (?:…) groups "
          "without capturing");
    }
  }
  return timer;
}

AuditRule read_audit(const Field& field) {
  field.allow_keys(kAuditKeys);
  AuditRule audit;
  if (const auto mutate = field.find("mutate")) audit.mutate = mutate->texts();
  const auto accept = field.find("accept");
  for (const Field& item : accept ? accept->items() : std::vector<Field>()) {
    item.allow_keys(kAcceptanceKeys);
    const auto id = item.require("id");
    const auto why = item.require("why");
    if (id && why) audit.accept.push_back({id->text(), why->text(), item.where()});
  }
  return audit;
}

std::vector<std::string> read_variant_names(const Field& field,
                                            const std::vector<std::string>* variants) {
  std::vector<std::string> chosen;
  for (const Field& item : field.items()) {
    const std::string name = item.text();
    if (variants && std::ranges::count(*variants, name) == 0) {
      item.complain(fmt::format("no variant '{}' in suite.yaml, which has {}{}", one_line(name),
                                join(*variants, ", "), did_you_mean(name, *variants)));
    }
    if (std::ranges::count(chosen, name) > 0)
      item.complain(fmt::format("'{}' is listed twice", one_line(name)));
    chosen.push_back(name);
  }
  return chosen;
}

Pin read_pin(const Field& field, const std::vector<std::string>* variants) {
  field.allow_keys(kPinKeys);
  Pin pin = {.where = field.where()};
  if (const auto verdict = field.require("verdict")) {
    const bool mismatch = verdict->index_in({"mismatch", "candidate-failed"}) == 0;
    pin.verdict = mismatch ? Verdict::kMismatch : Verdict::kCandidateFailed;
  }
  if (const auto candidates = field.find("candidates")) {
    pin.candidates = read_variant_names(*candidates, variants);
    if (pin.candidates.empty())
      candidates->complain("'candidates' is empty; leave it out to pin them all");
  }
  if (const auto why = field.require("why")) pin.why = trim(why->text());
  return pin;
}

void merge_expectations(const Field& field, Expectations& expect) {
  field.allow_keys(kExpectKeys);
  if (const auto exit = field.find("exit")) expect.exit = static_cast<int>(exit->integer(0, 255));
  if (const auto match = field.find("match")) expect.match = read_patterns(*match);
  if (const auto forbid = field.find("forbid")) expect.forbid = read_patterns(*forbid);
  if (const auto least = field.find("min_numbers"))
    expect.min_numbers = least->integer(0, INT64_MAX);
  if (const auto allow = field.find("allow_nan")) expect.allow_nan = allow->flag();
}

void merge_timing(const Field& field, TimingLimits& timing) {
  constexpr int kMostRuns = 10'000;
  field.allow_keys(kTimingKeys);
  const auto least = field.find("min_runs");
  const auto most = field.find("max_runs");
  if (least) timing.min_runs = static_cast<int>(least->integer(1, kMostRuns));
  if (most) timing.max_runs = static_cast<int>(most->integer(1, kMostRuns));
  if (least && most && timing.min_runs > timing.max_runs)
    least->complain("'min_runs' is more than 'max_runs'");
  // The one that is set here outranks the one that is inherited.
  if (least) timing.max_runs = std::max(timing.max_runs, timing.min_runs);
  timing.min_runs = std::min(timing.min_runs, timing.max_runs);
  if (const auto seconds = field.find("max_seconds")) timing.max_seconds = seconds->number();
  if (const auto threshold = field.find("threshold")) timing.threshold = threshold->number();
}

bool climbs_out(const std::string& path) {
  const auto normal = std::filesystem::path(path).lexically_normal();
  return normal.is_absolute() || (!normal.empty() && *normal.begin() == "..");
}

std::string read_inner_path(const Field& field) {
  const std::string written = field.text();
  if (climbs_out(written)) {
    field.complain(fmt::format("'{}' must stay inside the copy of the source, and '{}' does not",
                               field.key(), one_line(written)));
  }
  std::string path = std::filesystem::path(written).lexically_normal().string();
  if (path.ends_with('/')) path.pop_back();
  return path;
}

void check_name(const Field& field, const std::string& name) {
  constexpr size_t kLongest = 100;
  const bool plain = printable(name) == name && name.find_first_of("/\\\n\t") == std::string::npos;
  if (name.empty() || name[0] == '.' || name.size() > kLongest || !plain) {
    field.complain(
        fmt::format("'{}' becomes a folder's name, so it cannot be empty, start with '.', hold '/' "
                    "or be longer than {}",
                    one_line(name, 40), kLongest));
  }
}

}  // namespace assay
