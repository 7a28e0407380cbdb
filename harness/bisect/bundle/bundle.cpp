#include "bisect/bundle/bundle.h"

#include <algorithm>

#include "base/text.h"
#include "bisect/bundle/script.h"
#include "os/host.h"
#include "os/notice.h"
#include "os/tree.h"

namespace assay::bisect {
namespace {

// Without the flags that the preprocessor has used up, or that lead into the build.
Words compile_words(const Record& record, const std::string& file, const Words& more) {
  Words words = record.compiler;
  for (size_t at = 0; at < record.options.size(); ++at) {
    const std::string& flag = record.options[at];
    const auto is_it = [&](const char* start) { return flag.starts_with(start); };
    const bool is_kept =
        std::ranges::none_of(std::array{"-I", "-D", "-U", "-i", "-J", "-cpp"}, is_it);
    if (is_kept) words.push_back(flag);
    if (takes_argument(flag) && ++at < record.options.size() && is_kept)
      words.push_back(record.options[at]);
  }
  words = words + more + Words{"-c"};
  if (is_fortran(record.source)) return words + Words{file};
  const bool is_c =
      record.language == "c" || (record.language.empty() && record.source.ends_with(".c") &&
                                 !contains(join(record.compiler, " "), "++"));
  return words + Words{"-x", is_c ? "cpp-output" : "c++-cpp-output", file};
}

std::string preprocessed(Prober& prober, const Toolchain& side, const Record& record) {
  const fs::path file = prober.builder().new_path("code");
  const std::string ending = fs::path(record.source).extension();
  if (is_fortran(record.source) && ending == lower_case(ending) &&
      std::ranges::count(record.options, "-cpp") == 0)
    return read_file(replace_all(record.source_path(), kWork, side.made().parent.string()),
                     kLargestObject);
  const ToolResult result = run_as(prober, side, record, record.command({"-E", "-P"}, file));
  if (!result.succeeded)
    throw Unanswered("the source could not be preprocessed: " + one_line(result.output));
  return read_file(file, kLargestObject);
}

// Finds what the build made of the object where the stand-in could not see it: by ar, or by cp.
void trace_object(const fs::path& work, ScriptParts& parts) {
  const auto content = [&](const std::string& path) {
    return read_file(replace_all(path, kWork, work.string()), kLargestObject);
  };
  const auto size_of = [&](const std::string& path) {
    std::error_code absent;
    return fs::file_size(replace_all(path, kWork, work.string()), absent);
  };
  const uintmax_t absent = size_of("");
  for (const std::string& name : list_tree(work)) {
    const std::string path = kWork + ("/" + name);
    if (!fs::is_regular_file(fs::symlink_status(work / name))) continue;
    if (name.ends_with(".a") && size_of(parts.object) != absent &&
        contains(content(path), content(parts.object)))
      parts.archives.push_back(path);
    for (const Record& link : parts.links) {
      if (path != link.output && size_of(path) == size_of(link.output) &&
          content(path) == content(link.output))
        parts.copies.emplace_back(link.output, path);
    }
  }
}

// The rest of the program, in which only the first culprit decides.
ScriptParts copy_build(Prober& prober, const Culprits& culprits, const Record& record,
                       const fs::path& draft) {
  const Case& known = prober.known();
  if (known.fault.kind == FaultKind::kBuild) {
    if (record.succeeded) throw Unanswered("the source compiles, and it is the link that fails");
    return {};
  }
  const BuildRef rest = prober.build(culprits.all_but_first(known));
  const Build& build = rest->made();
  if (build.failure) throw Unanswered("the program could not be built again");
  ScriptParts parts = {.object = record.output};
  for (const Record& link : known.candidate.records) {
    const auto swapped = std::ranges::find(culprits.links, link.id, &Unit::key);
    if (link.is_link() && link.succeeded)
      parts.links.push_back(swapped == culprits.links.end() ? link : swapped->reference);
  }
  trace_object(build.parent, parts);
  copy_tree(build.parent, draft / "build");
  if (build.inputs->in_use) copy_tree(build.inputs->folder(), draft / "build/.inputs");
  return parts;
}

void copy_modules(const Toolchain& side, const fs::path& to) {
  for (const Record& record : side.records) {
    const fs::path modules = record.modules_in(side.recipe.store);
    for (const std::string& name : list_folder(modules))
      replace_file(to / name, read_file(modules / name, kLargestObject));
  }
}

std::string readme(Prober& prober, const Unit& unit, const Record& record, const Words& files) {
  const Case& known = prober.known();
  std::string text = fmt::format("{} is at fault in {}: {}\n", unit.name,
                                 label_of(prober.builder().benchmark().name, known.mode().name),
                                 known.fault.description);
  for (const auto& [side, own] :
       {std::pair(&known.reference, &unit.reference), std::pair(&known.candidate, &record)}) {
    text += fmt::format(
        "\nThe {}, {}:\n\n{}\n\n{}\n", side == &known.reference ? "reference" : "candidate",
        side->recipe.variant.name,
        to_string(Command{.words = replace_in(own->command({"-c"}, ""), kWork, "build")}),
        trim(run_as(prober, *side, *own, own->compiler + Words{"--version"}).output));
  }
  return text + "\nTo shrink the source:\n\ncvise ./interesting.sh " +
         to_string(Command{.words = files}) + "\n";
}

// A reducer heads straight for undefined behaviour, unless the reference's compiler objects.
std::vector<Words> strictness(Prober& prober, const Record& record) {
  if (is_fortran(record.source) || prober.known().fault.kind == FaultKind::kBuild) return {{}};
  const Words strict = {"-Werror=uninitialized", "-Werror=return-type", "-Werror=format",
                        "-Werror=array-bounds"};
  return {strict + Words{"-Werror=implicit-function-declaration", "-Werror=implicit-int",
                         "-Werror=int-conversion", "-Werror=incompatible-pointer-types"},
          {"-w"}};
}

// The compiler may have put one into a source or an object, which is of no use without it.
void tell_of_secrets_in(const fs::path& folder, const Secrets& secrets) {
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

std::string write_bundle(Prober& prober, const Culprits& culprits, const std::string& folder) {
  culprits.require_units();
  const Case& known = prober.known();
  if (has_from_gpu(known.mode().run.outputs) && known.fault.kind != FaultKind::kBuild)
    throw Unanswered("its script could not record 'from-gpu'; use a mode that prints the result");
  const Unit& unit = culprits.units.front();
  const Record record = unit.candidate.value_or(Record());
  const fs::path draft = prober.builder().new_path("bundle");
  make_folders(draft);
  ScriptParts parts = copy_build(prober, culprits, record, draft);
  if (is_fortran(unit.name)) copy_modules(known.candidate, draft / "modules");

  const std::string stem = fs::path(unit.name).stem();
  const std::string ending =
      is_fortran(unit.name) ? lower_case(fs::path(unit.name).extension().string()) : ".i";
  const std::array texts = {preprocessed(prober, known.reference, unit.reference),
                            preprocessed(prober, known.candidate, record)};
  ToolResult tried;
  for (const Words& files :
       {Words{stem + ending}, Words{stem + ".reference" + ending, stem + ".candidate" + ending}}) {
    write_file(draft / files.front(), texts[0]);
    write_file(draft / files.back(), texts[1]);
    for (const Words& warnings : strictness(prober, record)) {
      parts.compile_reference = compile_words(unit.reference, files.front(), warnings);
      parts.compile_candidate = compile_words(
          record, files.back(), known.fault.kind == FaultKind::kBuild ? Words() : Words{"-w"});
      write_file(draft / "interesting.sh", interesting_script(prober.builder(), known, parts));
      fs::permissions(draft / "interesting.sh",
                      fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
      tried = prober.builder().run_tool({"bash", "./interesting.sh"}, caller_environment(), draft,
                                        known.mode().build.limits.timeout);
      if (!tried.succeeded) continue;
      write_file(draft / "README.txt",
                 prober.builder().secrets().hidden(readme(prober, unit, record, files)));
      copy_tree(draft, fs::absolute(folder));
      tell_of_secrets_in(folder, prober.builder().secrets());
      return folder;
    }
    for (const std::string& file : files) remove_tree(draft / file);
  }
  throw Unanswered("the script could not repeat the fault outside the build" +
                   (tried.output.empty() ? "" : ": " + one_line(tried.output)));
}

}  // namespace assay::bisect
