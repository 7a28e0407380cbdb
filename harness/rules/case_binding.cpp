#include "rules/case_binding.h"

#include <algorithm>

#include "base/glob.h"
#include "base/text.h"
#include "model/golden.h"
#include "rules/rule_values.h"

namespace assay {
namespace {

constexpr bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

// As $NAME, ${NAME%.c} or ${#NAME} do, or the bare name in arithmetic.
bool names_variable(std::string_view text, const std::string& name) {
  for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::string_view before = text.substr(0, at);
    const size_t end = at + name.size();
    if ((at > 0 && is_name_character(before.back())) ||
        (end < text.size() && is_name_character(text[end])))
      continue;
    if (before.ends_with('$') || before.ends_with("${") || before.ends_with("${#") ||
        before.ends_with("${!") || contains(before, "(("))
      return true;
  }
  return false;
}

bool build_names(const BuildSpec& build, const std::string& name) {
  const auto names_it = [&](const std::string& text) { return names_variable(text, name); };
  const auto in_level = [&](const EnvironmentLevel& level) {
    return std::ranges::any_of(level, names_it, &Assignment::value);
  };
  return (build.command && (names_it(build.command->script) ||
                            std::ranges::any_of(build.command->words, names_it))) ||
         std::ranges::any_of(build.env, in_level) ||
         std::ranges::any_of(build.source.copy, names_it);
}

// With `as_glob`, a value matches only itself, whatever it holds.
std::string with_values(const std::string& text, const Case& one, const Location& where,
                        Mistakes& mistakes, bool as_glob = false) {
  if (one.variables.empty() || !contains(text, "$")) return text;
  Environment values = with_level({}, one.variables);
  for (auto& [name, value] : values) value = as_glob ? glob_for(value) : value;
  const Expansion expanded = expand_variables(text, values);
  for (const std::string& name : expanded.unset)
    mistakes.add(
        where,
        fmt::format("'{}' uses ${}, but only ASSAY_CASE and the variables of 'each' can stand here",
                    one_line(text), name));
  return expanded.text;
}

void bind_inner_path(std::string& path, const Case& one, const Location& where, Mistakes& mistakes,
                     bool as_glob = false) {
  if (!contains(path, "$")) return;
  path = path_in("", with_values(path, one, where, mistakes, as_glob));
  if (climbs_out(path))
    mistakes.add(where,
                 fmt::format("'{}' does not stay inside the copy of the source", one_line(path)));
}

}  // namespace

void bind_case(const Case& one, BuildSpec& build, const ModeDraft& draft, Mistakes& mistakes) {
  std::ranges::copy_if(
      one.variables, std::back_inserter(build.variables),
      [&](const Assignment& variable) { return build_names(build, variable.name); });
  if (!build.source.dir.empty())
    bind_inner_path(build.source.dir, one, draft.set_at.at("dir"), mistakes);
  for (std::string& path : build.source.copy)
    bind_inner_path(path, one, draft.set_at.at("copy"), mistakes, true);
}

void bind_case(const Case& one, Mode& mode, const ModeDraft& draft, Mistakes& mistakes) {
  if (one.variables.empty()) return;
  bind_case(one, mode.build, draft, mistakes);
  mode.run.variables = one.variables;
  for (OutputRule& output : mode.check.outputs) {
    const std::string written =
        std::exchange(output.file, with_values(output.file, one, output.where, mistakes, true));
    bind_inner_path(output.as, one, output.where, mistakes);
    for (Step& step : mode.check.normalize) {
      if (step.in == written) step.in = output.file;
    }
  }
  for (Step& step : mode.check.normalize) {
    if (std::ranges::count(mode.check.outputs, step.in, &OutputRule::file) == 0)
      step.in = with_values(step.in, one, step.where, mistakes);
  }
  mode.run.outputs = mode.check.outputs;
}

void bind_golden(const Case& one, Mode& mode, const ModeDraft& draft, const ProjectFiles& files,
                 Mistakes& mistakes) {
  if (!files.look_at) return;
  for (const std::string& written : draft.golden) {
    const std::string path = path_in(
        mode.build.source.folder, with_values(written, one, draft.set_at.at("golden"), mistakes));
    if (mode.golden.empty() && files.look_at(path) != PathKind::kMissing) mode.golden = path;
  }
  if (mode.golden.empty()) return;
  if (std::ranges::count(mode.check.outputs, kStdout, &OutputRule::file) == 0)
    mistakes.add(draft.set_at.at("golden"),
                 "a golden file is the baseline of stdout, so 'outputs' must have stdout");
  if (!is_llvm_golden(mode.golden)) return;
  mode.run.merge_stderr = true;
  // One that breaks the conventions fails its own benchmark alone, when that is judged.
  const auto golden = parse_llvm_golden(files.read_end(mode.golden));
  if (!golden || !golden->md5.empty()) return;
  mode.check.expect.exit = golden->status;
  mode.check.expect.by_signal = is_signal_status(golden->status);
}

}  // namespace assay
