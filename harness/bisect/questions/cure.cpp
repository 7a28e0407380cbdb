#include "bisect/questions/cure.h"

#include <algorithm>

#include "base/text.h"
#include "bisect/probe/mixture.h"

namespace assay::bisect {
namespace {

bool is_umbrella(const std::string& flag) {
  return flag.starts_with("-O") || flag == "-ffast-math" || flag == "-funsafe-math-optimizations" ||
         flag == "-ffp-model=fast";
}

// "-fpeel-loops" gives "[enabled]", and "-fvect-cost-model=" gives "dynamic".
std::map<std::string, std::string> gcc_settings(std::string_view help) {
  std::map<std::string, std::string> settings;
  for (const std::string_view line : split_lines(help)) {
    const Words words = split_words(line);
    if (words.size() != 2 || !words[0].starts_with("-f")) continue;
    const size_t equals = words[0].find('=');
    settings[equals == std::string::npos ? words[0] : words[0].substr(0, equals + 1)] = words[1];
  }
  return settings;
}

// The compiler that got the flag or, if that was not seen, the first that the candidate names.
Words compiler_given(const BuiltSide& side, const std::string& flag) {
  for (const Record& record : side.records) {
    if (std::ranges::count(record.compiler + record.options, flag) > 0) return {record.compiler};
  }
  for (const char* name : kCompilerVariables) {
    if (side.recipe.env.contains(name)) return compiler_words(side.recipe.env.at(name));
  }
  return {};
}

// The flags that turn off the parts of an umbrella flag. Clang has no way to list them.
Words llvm_parts(const std::string& flag) {
  const Words of_math = {"-fno-associative-math", "-fno-reciprocal-math", "-fno-finite-math-only",
                         "-fsigned-zeros",        "-ffp-contract=off",    "-fno-approx-func",
                         "-fmath-errno"};
  const Words of_level = {"-fno-vectorize",       "-fno-slp-vectorize", "-fno-unroll-loops",
                          "-fno-strict-aliasing", "-fno-builtin",       "-fno-inline"};
  if (flag == "-Ofast") return of_math + of_level;
  return flag.starts_with("-O") ? of_level : of_math;
}

Words parts_of(Prober& prober, const Differences& differences, size_t item) {
  const Piece& piece = differences.pieces()[item];
  const Environment& env = prober.known().candidate.recipe.env;
  Words compiler = compiler_given(prober.known().candidate, piece.label);
  if (compiler.empty()) return {};
  const CompilerFamily family = prober.builder().family_of(compiler, env);
  if (family == CompilerFamily::kLlvm) return llvm_parts(piece.label);
  if (family != CompilerFamily::kGcc) return {};

  std::erase(compiler, piece.label);
  const auto help = [&](Environment variables) {
    Words flags = unquoted_words(variables[piece.variable]);
    std::erase_if(flags, [](const std::string& flag) {
      return !flag.starts_with("-O") && !flag.starts_with("-f");
    });
    return prober.builder()
        .run_tool(compiler + flags + Words{"-Q", "--help=optimizers"}, env, {}, 60)
        .output;
  };
  const Subset others = without(first_items(differences.pieces().size()), {item});
  return flags_that_undo(help(env), help(differences.apply(others))) + Words{"-ffp-contract=off"};
}

// The fewest of `parts` that cure the fault, or none. `add` puts flags into a recipe.
Words smallest_cure(Prober& prober, const Words& parts,
                    const std::function<void(Recipe&, const Words&)>& add) {
  const auto cures = [&](const Subset& items) {
    Recipe recipe = prober.known().candidate.recipe;
    recipe.store.clear();
    add(recipe, pick(parts, items));
    return is_cured(prober.probe(recipe));
  };
  if (parts.empty() || cures(first_items(parts.size())) != SearchReply::kYes) return {};
  SearchOptions options = prober.searching("flag, for a cure", parts.size());
  options.most = 4;
  const MinimalSubset found = find_minimal(parts.size(), cures, options);
  const bool holds =
      found.exact && cures(found.items) == SearchReply::kYes && cures({}) == SearchReply::kNo;
  return holds ? pick(parts, found.items) : Words();
}

void add_new(Words& all, const Words& more) {
  std::ranges::copy_if(more, std::back_inserter(all),
                       [&](auto& one) { return std::ranges::count(all, one) == 0; });
}

// Where the compiler itself is the difference, as between two versions of it, any part of the
// optimization that both sides ask for may be at fault.
Words cure_for_compiler(Prober& prober) {
  const BuiltSide& side = prober.known().candidate;
  const auto record = std::ranges::find_if_not(side.records, &Record::is_link);
  if (record == side.records.end()) return {};
  Words umbrellas;
  std::ranges::copy_if(record->compiler + record->options, std::back_inserter(umbrellas),
                       is_umbrella);
  const CompilerFamily family = prober.builder().family_of(record->compiler, side.recipe.env);
  Words parts;
  if (family == CompilerFamily::kLlvm) {
    for (const std::string& flag : umbrellas)
      add_new(parts, flag == "-O0" ? Words() : llvm_parts(flag));
    parts = known_flags(prober, side, *record, parts);
  } else if (family == CompilerFamily::kGcc) {
    const auto help = [&](const Words& flags) {
      return run_as(prober, side, *record,
                    record->compiler + flags + Words{"-Q", "--help=optimizers"})
          .output;
    };
    parts = flags_that_undo(help(umbrellas), help({"-O0"}));
  }
  return smallest_cure(prober, parts,
                       [](Recipe& recipe, const Words& flags) { recipe.extra = flags; });
}

}  // namespace

Words flags_that_undo(std::string_view with, std::string_view without) {
  const auto present = gcc_settings(with);
  Words flags;
  for (const auto& [name, value] : gcc_settings(without)) {
    if (!present.contains(name) || present.at(name) == value) continue;
    if (value == "[enabled]") flags.push_back(name);
    if (value == "[disabled]") flags.push_back("-fno-" + name.substr(2));
    if (name.ends_with('=') && !value.starts_with('[')) flags.push_back(name + value);
  }
  return flags;
}

Words find_cure(Prober& prober, const Differences& differences, const Subset& culprits) {
  Words parts;
  std::set<std::string> variables;
  for (const size_t item : culprits) {
    if (item >= differences.pieces().size() || !is_umbrella(differences.pieces()[item].label))
      continue;
    for (const Piece& piece : differences.pieces()) {
      if (piece.label == differences.pieces()[item].label) variables.insert(piece.variable);
    }
    add_new(parts, parts_of(prober, differences, item));
  }
  const auto is_compiler = [&](size_t item) {
    return item < differences.pieces().size() &&
           is_compiler_variable(differences.pieces()[item].variable) &&
           !differences.pieces()[item].label.starts_with('-');
  };
  if (parts.empty() && std::ranges::any_of(culprits, is_compiler)) return cure_for_compiler(prober);
  return smallest_cure(prober, parts, [&](Recipe& recipe, const Words& flags) {
    for (const std::string& name : variables) recipe.env[name] += " " + join(flags, " ");
  });
}

}  // namespace assay::bisect
