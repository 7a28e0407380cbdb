#include "bisect/bundle/bundle.h"

#include <algorithm>

#include "base/text.h"
#include "bisect/bundle/drafter.h"
#include "bisect/bundle/readme.h"
#include "bisect/bundle/script.h"
#include "os/host.h"
#include "os/notice.h"
#include "os/tree.h"

namespace assay::bisect {
namespace {

// The compiler wrapper does not see ar or cp. So this goes by content to find the archives that
// hold the object, and the copies of each linked program.
void trace_object(const fs::path& work, ScriptParts& parts) {
  const auto content = [&](const std::string& path) {
    return read_file(replace_all(path, kWork, work.string()), kLargestObject);
  };
  const auto size_of = [&](const std::string& path) {
    std::error_code absent;
    return fs::file_size(replace_all(path, kWork, work.string()), absent);
  };
  constexpr uintmax_t kSizeOfAbsentFile = UINTMAX_MAX;
  for (const std::string& name : list_tree(work)) {
    const std::string path = kWork + ("/" + name);
    if (!fs::is_regular_file(fs::symlink_status(work / name))) continue;
    if (name.ends_with(".a") && size_of(parts.object) != kSizeOfAbsentFile &&
        contains(content(path), content(parts.object)))
      parts.archives.push_back(path);
    for (const Record& link : parts.links) {
      if (path != link.output && size_of(path) == size_of(link.output) &&
          content(path) == content(link.output))
        parts.copies.emplace_back(link.output, path);
    }
  }
}

// Copies a build into the draft in which all culprits but the first are the reference's, so that
// the first alone decides whether the fault shows.
ScriptParts copy_build(Prober& prober, const Culprits& culprits, const Record& record,
                       const fs::path& draft) {
  const ReproducedFault& known = prober.known();
  if (known.fault.kind == FaultKind::kBuild) {
    if (record.succeeded) throw Unanswered("the source compiles, and it is the link that fails");
    const Inputs& inputs = *known.candidate.made().inputs;
    copy_tree(known.candidate.made().parent, draft / "build");
    if (inputs.in_use) copy_tree(inputs.folder(), draft / "build/.inputs");
    return {};
  }
  const BuildRef rest = prober.build(culprits.all_but_first(known));
  const Build& build = rest->made();
  if (build.failure) throw Unanswered("the program could not be built again");
  ScriptParts parts = {.object = record.output};
  for (const Record& link : known.candidate.records) {
    const auto swapped = std::ranges::find(culprits.links, link.id, &BuildUnit::key);
    if (link.is_link() && link.succeeded)
      parts.links.push_back(swapped == culprits.links.end() ? link : swapped->reference);
  }
  trace_object(build.parent, parts);
  copy_tree(build.parent, draft / "build");
  if (build.inputs->in_use) copy_tree(build.inputs->folder(), draft / "build/.inputs");
  return parts;
}

// Copies the Fortran modules that the side's build wrote.
void copy_modules(const BuiltSide& side, const fs::path& to) {
  for (const Record& record : side.records) {
    const fs::path modules = record.modules_in(side.recipe.store);
    for (const std::string& name : list_folder(modules))
      replace_file(to / name, read_file(modules / name, kLargestObject));
  }
}

// Warns of each file that holds a secret. The compiler may have put one into a source or an object,
// where it cannot be hidden without breaking the file.
void warn_of_secrets_in(const fs::path& folder, const Secrets& secrets) {
  if (secrets.empty()) return;
  for (const std::string& name : list_tree(folder)) {
    if (!fs::is_regular_file(folder / name)) continue;
    const std::vector<Secrets::Found> found = secrets.find_in(read_file(folder / name, SIZE_MAX));
    if (found.empty()) continue;
    print_notice(fmt::format("{} holds the value of ${}; look at it before you pass the bundle on",
                             (folder / name).string(), found.front().name));
  }
}

}  // namespace

void check_bundle_folder(const std::string& folder, bool slowdown) {
  if (slowdown) fail("--bundle needs a wrong result, so it does not go with --slowdown");
  if (!is_new_or_empty_folder(folder))
    fail("--bundle needs a new or empty folder, and '{}' is not one", folder);
}

std::string write_bundle(Prober& prober, const Culprits& culprits, const Answers& answers,
                         const std::string& folder) {
  culprits.require_units();
  const ReproducedFault& known = prober.known();
  if (has_from_gpu(known.mode().run.outputs) && known.fault.kind != FaultKind::kBuild)
    throw Unanswered("its script could not record 'from-gpu'; use a mode that prints the result");
  const BuildUnit& unit = culprits.units.front();
  const Record record = unit.candidate.value_or(Record());
  const fs::path draft = prober.builder().new_path("bundle");
  make_folders(draft);
  Drafter drafter(prober, unit, draft, copy_build(prober, culprits, record, draft));
  if (is_fortran(unit.name)) copy_modules(known.candidate, draft / "modules");

  for (const SourceForm& form : source_forms(prober, unit)) {
    if (!drafter.shows_fault_in(form)) continue;
    if (drafter.parts().object.empty() && !form.needs_build) remove_tree(draft / "build");
    Words files = {form.files[0]};
    if (form.files[1] != files[0]) files.push_back(form.files[1]);
    const Secrets& secrets = prober.builder().secrets();
    write_file(draft / kBundleReadme,
               secrets.hidden(bundle_readme(prober, unit, answers, drafter.parts(), files)));
    copy_tree(draft, fs::absolute(folder));
    warn_of_secrets_in(folder, secrets);
    return folder;
  }
  const std::set<std::string> errors = errors_in(drafter.last_output());
  throw Unanswered("the script could not repeat the fault outside the build" +
                   (errors.empty() ? "" : ": " + one_line(*errors.begin())));
}

}  // namespace assay::bisect
