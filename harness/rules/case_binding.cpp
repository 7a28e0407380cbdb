#include "rules/case_binding.h"

#include <algorithm>

#include "base/glob.h"
#include "base/text.h"
#include "rules/rule_values.h"

namespace assay {
namespace {

void add_texts(const std::optional<Command>& command, std::vector<std::string>& texts) {
  if (!command) return;
  texts.push_back(command->script);
  texts.insert(texts.end(), command->words.begin(), command->words.end());
}

void add_texts(const std::vector<EnvironmentLevel>& levels, std::vector<std::string>& texts) {
  for (const EnvironmentLevel& level : levels)
    std::ranges::transform(level, std::back_inserter(texts), &Assignment::value);
}

std::vector<std::string> texts_of(const BuildSpec& build) {
  std::vector<std::string> texts = build.source.copy;
  add_texts(build.command, texts);
  add_texts(build.env, texts);
  return texts;
}

// A case's name is made of all its values, so $ASSAY_CASE names them all.
bool any_names(const std::vector<std::string>& texts, const std::string& name) {
  return std::ranges::any_of(texts, [&](const std::string& text) {
    return names_variable(text, name) || names_variable(text, kCaseVariable);
  });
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

std::string with_values(const std::string& text, const Case& one, const Location& where,
                        Mistakes& mistakes, bool as_glob) {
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

UnnamedVariables unnamed_variables(const Case& one, const std::optional<Command>& prepare,
                                   const std::vector<ModeDraft>& modes) {
  std::vector<std::string> commands;  // and what chooses their inputs
  std::vector<std::string> file_names;
  add_texts(prepare, commands);
  for (const ModeDraft& draft : modes) {
    const Mode& mode = draft.mode;
    std::ranges::move(texts_of(mode.build), std::back_inserter(commands));
    commands.insert(commands.end(), {mode.build.source.dir, mode.run.stdin_file});
    add_texts(mode.run.command, commands);
    add_texts(mode.run.env, commands);
    for (const GoldenKey& key : draft.golden)
      std::ranges::copy(key.names, std::back_inserter(file_names));
    for (const OutputRule& output : mode.check.outputs) {
      file_names.insert(file_names.end(), {output.file, output.as});
      add_texts(output.through, commands);
    }
  }
  UnnamedVariables unnamed;
  for (const Assignment& variable : one.variables) {
    if (variable.name == kCaseVariable || any_names(commands, variable.name)) continue;
    unnamed.by_commands.push_back(variable.name);
    const auto names_it = [&](auto& name) { return names_variable(name, variable.name); };
    if (std::ranges::none_of(file_names, names_it)) unnamed.anywhere.push_back(variable.name);
  }
  return unnamed;
}

void bind_case(const Case& one, BuildSpec& build, const ModeDraft& draft, Mistakes& mistakes) {
  const std::vector<std::string> texts = texts_of(build);
  std::ranges::copy_if(one.variables, std::back_inserter(build.variables),
                       [&](const Assignment& variable) {
                         return any_names(texts, variable.name) ||
                                std::ranges::count(one.unnamed, variable.name) > 0;
                       });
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

}  // namespace assay
