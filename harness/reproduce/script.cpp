#include "reproduce/script.h"

#include <sys/stat.h>

#include <algorithm>

#include "base/glob.h"
#include "base/text.h"
#include "execute/launch.h"
#include "execute/shell_text.h"
#include "lab/lab.h"
#include "os/compiled_files.h"
#include "os/tree.h"
#include "reproduce/reproduce.h"

namespace assay {
namespace {

constexpr std::string_view kScriptOpening = R"bash([ -n "${BASH_VERSION-}" ] || exec bash "$0" "$@"
set -e -o pipefail
work=$(mktemp -d)
echo "working in $work" >&2
mkdir "$work/inputs"
export ASSAY_INPUTS=$work/inputs
)bash";

class ScriptWriter {
 public:
  ScriptWriter(const Plan& plan, Lab& lab)
      : plan_(plan),
        lab_(lab),
        benchmark_(plan.benchmarks.front()),
        variant_(plan.sides.back().variant),
        revision_(lab.sources().revision(variant_.revision)) {}

  std::string write() {
    text_ = fmt::format("#!/usr/bin/env bash\n# Copies, builds and runs {} as {}.\n{}",
                        one_line(benchmark_.name), one_line(variant_.name), kScriptOpening);
    if (revision_) check_out();
    add("export ASSAY_PROJECT={}", word_for(lab_.sources().project_at(variant_.revision)));
    if (benchmark_.prepare) build(*benchmark_.prepare, plan_.reference().variant, "prepare");
    std::set<size_t> built;
    for (const Mode* mode : modes_to_reproduce(plan_)) {
      const size_t group = benchmark_.build_group(*mode);
      const std::string name = fmt::format("build{}", group + 1);
      if (built.insert(group).second) build(mode->build, variant_, name);
      run(*mode, name);
    }
    return std::move(text_);
  }

 private:
  template <class... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    text_ += fmt::format(format, std::forward<Values>(values)...) + "\n";
  }

  // A path as a word of the script. A path in the lab's mirror of a revision leads into the
  // script's own checkout.
  std::string word_for(const fs::path& path) const {
    if (!revision_ || !is_inside(path, revision_->mirror())) return shell_quote(path.native());
    return "\"$work\"/" +
           shell_quote("revision/" + path.lexically_relative(revision_->mirror()).native());
  }

  // The word for the script's copy `name` of the source, or for a path inside that copy.
  std::string copy_word(const Source& source, const std::string& name, const fs::path& inner = {}) {
    const fs::path path = lab_.sources().copy_folder_in(name, source);
    return "\"$work\"/" + shell_quote((inner.empty() ? path : path / inner).native());
  }

  void check_out() {
    add("\n# The revision {}.", one_line(variant_.revision));
    std::vector<fs::path> tops = {plan_.project.root};
    for (const auto& [top, path, commit] : revision_->checkouts()) {
      tops.push_back(top);
      add("mkdir -p {0}\nrm -f \"$work/index\"\nGIT_INDEX_FILE=$work/index git -C {1} -c "
          "core.hooksPath=/dev/null "
          "--work-tree={0} checkout -q {2} -- .",
          word_for(revision_->mirrored(top)), shell_quote(top.native()), commit);
    }
    for (const fs::path& copy : revision_->copies()) {
      add("mkdir -p {}\ncp -a {} {}", word_for(copy.parent_path()),
          shell_quote(revision_->real_path_of(copy).native()), word_for(copy));
    }
    for (const fs::path& graft : revision_->grafts()) {
      const fs::path real = revision_->real_path_of(graft);
      // What lies far above the project would only give away the names of the user's folders.
      const auto is_near = [&](auto& top) { return is_inside(real, top.parent_path()); };
      if (std::ranges::none_of(tops, is_near)) continue;
      add("mkdir -p {}\nln -s {} {}", word_for(graft.parent_path()), shell_quote(real.native()),
          word_for(graft));
    }
  }

  // Adds the lines that copy the source. tar does most of it. The lab makes a copy here too, which
  // shows the links and times that the script must then set.
  void copy(const Source& source, const std::string& name) {
    add("mkdir -p {} \"$work/{}.tmp\"", copy_word(source, name), name);
    if (source.folder.empty()) return;
    Sources& sources = lab_.sources();
    const fs::path from = sources.folder_at(source, variant_.revision);
    std::vector<std::string> tar = {"--no-wildcards", "--exclude=.git", "--anchored",
                                    "--exclude=./.assay"};
    if (is_inside(plan_.project.state, from))
      tar.push_back("--exclude=./" + plan_.project.state.lexically_relative(from).native());
    for (const std::string& link : source.link) tar.push_back("--exclude=./" + link);
    for (const std::string& path :
         sources.chosen_paths(source, variant_.revision).value_or(std::vector{std::string(".")}))
      tar.push_back(path == "." ? path : "./" + path);
    add("tar -C {0} --format=posix -cf - {1} | tar -C {2} -xf -\nchmod -R u+w {2}", word_for(from),
        to_string(Command{.words = tar}), copy_word(source, name));

    const fs::path own = lab_.new_path("copy");
    sources.copy(source, variant_.revision, own);
    const TreeState state(own);
    for (const TreeEntry& entry : state.entries()) {
      const std::string word = copy_word(source, name, entry.name);
      if (S_ISLNK(entry.mode)) {
        add("mkdir -p \"$(dirname {0})\"\nln -sfn {1} {0}", word,
            word_for(fs::read_symlink(own / entry.name)));
      } else if (fs::is_symlink(from / entry.name)) {
        add("rm -rf {0}\ncp -RpH {1} {0}", word, word_for(from / entry.name));
      }
      if (has_compiled_file_time(entry)) add("touch -d @{} {}", kCompiledFileTime, word);
    }
    if (!source.dir.empty()) add("mkdir -p {}", copy_word(source, name, source.dir));
  }

  // Opens a subshell for one command, so that its variables end with it. The caller closes it.
  void start(const Source& source, const std::string& name, const Variant& variant,
             const std::vector<EnvironmentLevel>& levels) {
    add("(\n  cd {}\n  export TMPDIR=$work/{}.tmp", copy_word(source, name, source.dir), name);
    for (const std::string& command : export_commands(variant, levels)) add("  {}", command);
  }

  void build(const BuildSpec& spec, const Variant& variant, const std::string& name) {
    add("\n# {}", name == "prepare" ? "Prepare the inputs." : "Copy and build.");
    copy(spec.source, name);
    if (!spec.command) return;
    start(spec.source, name, variant, levels_of(spec));
    add("  {} </dev/null >&2\n)", to_string(Command{.words = arguments_of(*spec.command)}));
    add("rm -rf \"$work/{0}.tmp\"\nmkdir \"$work/{0}.tmp\"", name);
  }

  void run(const Mode& mode, const std::string& name) {
    const std::vector<EnvironmentLevel> levels = levels_of(mode.build, mode.run);
    add("\n# Run the mode {}.", one_line(mode.name));
    start(mode.build.source, name, variant_, levels);
    for (const OutputRule& output : mode.run.outputs) {
      if (!is_captured(output.file) && !is_glob(output.file))
        add("  rm -f -- {}", shell_quote(output.file));
    }
    std::string input = "/dev/null";
    if (!mode.run.stdin_file.empty()) {
      add("  input={}", shell_expansion(mode.run.stdin_file));
      input = "\"$input\"";
    }
    const Environment env = command_environment(variant_, levels, {plan_.project.root}, {});
    const Command command = {.words = launch_arguments(mode.run.command, variant_.launcher, env)};
    const char* output = mode.run.merge_stderr ? " 2>&1" : "";
    if (mode.is_supporting) output = " >/dev/null 2>&1";
    // The last mode's status is the script's. An earlier mode may be expected to exit with another
    // status than 0, so it must not end the script.
    add("  {} <{}{}\n){}", to_string(command), input, output,
        &mode == modes_to_reproduce(plan_).back() ? "" : " || true");
  }

  const Plan& plan_;
  Lab& lab_;
  const Benchmark& benchmark_;
  const Variant& variant_;
  const Revision* revision_;
  std::string text_;
};

}  // namespace

std::string reproduction_script(const Plan& plan) {
  Lab lab(plan, {});
  return ScriptWriter(plan, lab).write();
}

}  // namespace assay
