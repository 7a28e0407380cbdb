#include "rules/rule_values.h"

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "compare/steps/pattern.h"
#include "rules/rule_keys.h"

namespace assay {

Command read_command(const YamlField& field) {
  if (field.is_map()) {
    field.complain(fmt::format(
        "'{}' must be a string or a list; put a command with ': ' or '{{' in quotes", field.key()));
    return {};
  }
  if (!field.is_list()) return {.script = field.text()};
  Command command;
  for (const YamlField& word : field.items()) command.words.push_back(word.any_text());
  if (command.words.empty() || command.words[0].empty()) {
    field.complain(fmt::format("'{}' needs a program to run", field.key()));
  }
  return command;
}

EnvironmentLevel read_env(const YamlField& field) {
  EnvironmentLevel level;
  for (const YamlField& entry : field.entries()) {
    check_variable_name(entry, entry.key());
    level.push_back({entry.key(), entry.any_text(), entry.where()});
  }
  std::ranges::stable_sort(level, {}, &Assignment::name);
  return level;
}

std::string read_pattern(const YamlField& field) {
  std::string pattern = field.any_text();
  if (field.is_list() || field.is_map()) return pattern;
  if (field.is_null()) return field.text();
  // A block scalar ends with a newline that nobody meant.
  if (pattern.ends_with('\n')) pattern.pop_back();
  if (const auto problem = pattern_problem(pattern)) field.complain(*problem);
  return pattern;
}

uint64_t read_size(const YamlField& field) {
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

AuditRule read_audit(const YamlField& field) {
  field.allow_keys(kAuditKeys);
  AuditRule audit;
  if (const auto mutate = field.find("mutate")) audit.mutate = mutate->texts();
  const auto accept = field.find("accept");
  for (const YamlField& item : accept ? accept->items() : std::vector<YamlField>()) {
    item.allow_keys(kAcceptanceKeys);
    const auto id = item.require("id");
    const auto why = item.require("why");
    if (id && why) audit.accept.push_back({id->text(), why->text(), item.where()});
  }
  return audit;
}

std::vector<std::string> read_variant_names(const YamlField& field, const Suite* suite) {
  std::vector<std::string> written;
  std::vector<std::string> chosen;
  for (const YamlField& item : field.items()) {
    const std::string name = item.text();
    if (std::ranges::count(written, name) > 0)
      item.complain(fmt::format("'{}' is listed twice", one_line(name)));
    written.push_back(name);
    const std::vector<std::string> picked =
        suite ? suite->variants_matching(name) : std::vector{name};
    if (picked.empty() && suite) {
      const std::vector<std::string> known = suite->variant_names();
      item.complain(fmt::format("no variant '{}' in suite.yaml, which has {}{}", one_line(name),
                                one_line(join(known, ", "), 600), did_you_mean(name, known)));
      chosen.push_back(name);
    }
    std::ranges::copy_if(picked, std::back_inserter(chosen), [&](const std::string& each) {
      return std::ranges::count(chosen, each) == 0;
    });
  }
  return chosen;
}

void check_variable_name(const YamlField& field, const std::string& name) {
  if (!is_variable_name(name)) {
    field.complain(fmt::format(
        "'{}' cannot be a variable's name; write NAME: value, and quote a value that has a comma",
        one_line(name)));
  } else if (name == "ASSAY_PROJECT" || name == "ASSAY_VARIANT" || name == "ASSAY_INPUTS") {
    field.complain(fmt::format("assay sets {} itself", name));
  }
}

bool climbs_out(const std::string& path) {
  const auto normal = std::filesystem::path(path).lexically_normal();
  return normal.is_absolute() || (!normal.empty() && *normal.begin() == "..");
}

std::string read_inner_path(const YamlField& field) {
  const std::string written = field.text();
  if (climbs_out(written)) {
    field.complain(fmt::format("'{}' must stay inside the copy of the source, and '{}' does not",
                               field.key(), one_line(written)));
  }
  std::string path = std::filesystem::path(written).lexically_normal().string();
  if (path.ends_with('/')) path.pop_back();
  return path;
}

void check_name(const YamlField& field, const std::string& name) {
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
