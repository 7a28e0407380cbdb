#include "bisect/probe/mixture.h"

#include <algorithm>

#include "base/text.h"
#include "execute/command_env.h"

namespace assay::bisect {
namespace {

// The start of a command, `env -u A B=1`, that turns the candidate's variables into the
// reference's.
Words as_reference(const ReproducedFault& known) {
  const Environment& wanted = known.reference.build_environment;
  const Environment& present = known.candidate.build_environment;
  Words words = {"env"};
  for (const auto& [name, value] : present) {
    if (!wanted.contains(name)) words = words + Words{"-u", name};
  }
  for (const auto& [name, value] : wanted) {
    if (!present.contains(name) || present.at(name) != value) words.push_back(name + "=" + value);
  }
  return words;
}

std::string name_in(const Build& build, const Record& record) {
  const fs::path path = replace_all(record.source_path(), kWork, build.parent.string());
  if (record.source_path().starts_with(kWork)) return path.lexically_relative(build.folder);
  return replace_all(path.string(), build.inputs->folder().string() + "/", "$ASSAY_INPUTS/");
}

// Takes the other side's record of the same call out of `others`. If none has the same output, the
// source alone decides, since a build may put its objects in a folder with the variant's name.
std::optional<Record> take_partner(const Record& record, std::vector<Record>& others) {
  auto found = std::ranges::find(others, record.place, &Record::place);
  if (found == others.end() && !record.is_link() &&
      std::ranges::count(others, record.source_path(), &Record::source_path) == 1)
    found = std::ranges::find(others, record.source_path(), &Record::source_path);
  if (found == others.end()) return std::nullopt;
  Record partner = std::move(*found);
  others.erase(found);
  return partner;
}

}  // namespace

std::vector<BuildUnit> pair_units(const ReproducedFault& known,
                                  const std::vector<Record>& candidate, bool links) {
  std::vector<Record> others = candidate;
  std::vector<BuildUnit> units;
  for (const Record& record : known.reference.records) {
    if (record.is_link() != links || !record.succeeded) continue;
    const BuildUnit unit = {name_in(known.reference.made(), record), record,
                            take_partner(record, others)};
    if (unit.candidate || known.fault.kind == FaultKind::kBuild) units.push_back(unit);
  }
  if (!links) std::ranges::stable_sort(units, {}, &BuildUnit::name);
  return units;
}

bool has_same_objects(const ReproducedFault& known, const BuildUnit& unit) {
  if (!unit.candidate || !unit.candidate->succeeded ||
      unit.candidate->source_checksum == kSourceVaries)
    return false;
  const auto object_of = [](const BuiltSide& side, const Record& record) {
    return replace_all(read_file(record.object_in(side.recipe.store), kLargestObject), record.work,
                       kWork);
  };
  return object_of(known.reference, unit.reference) == object_of(known.candidate, *unit.candidate);
}

Recipe mixture(const ReproducedFault& known, const std::vector<BuildUnit>& units) {
  Recipe recipe = known.candidate.recipe;
  recipe.reuse = true;
  const Words prefix = as_reference(known);
  // Across revisions, a file goes back with its text. Otherwise a source that differs was
  // generated, perhaps by the code at fault, and must be compiled as it is now.
  for (const BuildUnit& unit : units) {
    const Record& record = unit.reference;
    recipe.swaps[unit.key()] = {record.object_in(known.reference.recipe.store), record.work,
                                known.spans_revisions() ? "" : record.source_checksum,
                                prefix + (record.is_link() ? record.compiler + record.options
                                                           : record.command({"-c"}, ""))};
  }
  return recipe;
}

void swap_in(const ReproducedFault& known, const BuildUnit& unit, const fs::path& object,
             Recipe& recipe) {
  recipe.swaps[unit.key()] = {object, known.candidate.made().parent};
}

ToolResult run_as(Prober& prober, const BuiltSide& side, const Record& record, const Words& words) {
  const std::string work = side.made().parent;
  return prober.builder().run_tool(replace_in(words, kWork, work), side.build_environment,
                                   replace_all(record.folder, kWork, work),
                                   prober.known().mode().build.limits.timeout);
}

Words known_flags(Prober& prober, const BuiltSide& side, const Record& record, Words flags) {
  const auto refuses = [&](const Words& some) {
    const ToolResult result =
        run_as(prober, side, record, record.command(some + Words{"-c", "-###"}, ""));
    return !result.succeeded || contains(result.output, "error: ");
  };
  if (refuses(flags))
    std::erase_if(flags, [&](const std::string& flag) { return refuses({flag}); });
  return flags;
}

CompilerFamily family_of(Prober& prober, const BuiltSide& side, const Record& record) {
  return prober.builder().family_of(record.compiler, side.recipe.env);
}

}  // namespace assay::bisect
