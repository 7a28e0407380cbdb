#include "baseline/golden_refresh.h"

#include <algorithm>

#include "base/error.h"
#include "compare/steps/normalizer.h"
#include "execute/through.h"
#include "judge/compare_outputs.h"
#include "judge/golden.h"
#include "judge/mode_baseline.h"
#include "os/checksum.h"
#include "os/zstd.h"
#include "store/outputs.h"

namespace assay {
namespace {

// Compares a mode's sides with the golden files of one output, and ignores its other outputs.
class GoldenCheck {
 public:
  GoldenCheck(const GoldenFiles& files, const ModeCaptures& captures, const Mode& mode,
              const Project& project)
      : mode_(with_only(mode, files)),
        captures_(captures),
        baseline_({}, project.root, mode_, captures.reference, 1, captures.rounding.get()) {
    if (baseline_.problem()) throw Error(*baseline_.problem());
  }

  bool has_drifted() const {
    const auto agrees = [&](const Capture& side, const Policy& policy) {
      return baseline_.compare(side, policy).agree;
    };
    return !agrees(captures_.reference, mode_.check.baseline) ||
           std::ranges::any_of(captures_.candidates, [&](const Capture& side) {
             return mode_.applies_to(side.variant) &&
                    std::ranges::all_of(mode_.pins_for(side.variant), &Pin::any_case) &&
                    !agrees(side, mode_.check.baseline) &&
                    !agrees(side, mode_.policy_for(side.variant));
           });
  }

  const Golden& closest() const {
    return *baseline_.golden_for(mode_.golden[0].output, captures_.reference, mode_.check.baseline);
  }

 private:
  static Mode with_only(Mode mode, const GoldenFiles& files) {
    mode.golden = {files};
    return mode;
  }

  Mode mode_;
  const ModeCaptures& captures_;
  ModeBaseline baseline_;
};

const OutputFile& output_named(const Capture& capture, const std::string& name) {
  const auto file = std::ranges::find(capture.outputs.files, name, &OutputFile::name);
  if (file == capture.outputs.files.end()) fail("the run has no output '{}' to write", name);
  return *file;
}

std::string bytes_of(const OutputFile& file) { return read_all(*open_output(file)); }

OutputFile output_in_memory(std::string bytes, const std::string& name) {
  OutputFile file = {.name = name, .size = bytes.size()};
  file.content = std::make_shared<const std::string>(std::move(bytes));
  return file;
}

// The output as a golden file's content. The next run has other folders, so their paths are
// replaced by words such as <work>.
OutputFile plain_golden(const OutputFile& output, const Capture& reference, const CheckSpec& spec) {
  const std::vector<PrivatePath>& paths = reference.outputs.paths;
  const bool shows_a_path =
      has_lines(format_of(output, reading_of(output.name, spec, paths))) &&
      std::ranges::any_of(paths, [&](auto& entry) { return is_mentioned(entry.path, {output}); });
  return shows_a_path
             ? output_in_memory(without_private_paths(bytes_of(output), paths), output.name)
             : output;
}

// The content that replaces `old`, in the same convention: plain, or LLVM's with a last line "exit
// N", or the MD5 of that.
NewGolden new_golden(const Golden& old, const std::string& name, const Capture& reference,
                     const Mode& mode) {
  const OutputFile& output = output_named(reference, name);
  if (!old.is_llvm) {
    if (!shows_anything(output))
      fail("{} is blank, and a blank golden file would vouch for nothing", name);
    return {old.path, plain_golden(output, reference, mode.check)};
  }
  if (output_named(reference, kStderr).size > 0)
    fail("{} has to hold both streams; add 'merge_stderr: true', and run it again", old.path);
  const std::string last_line = fmt::format("exit {}\n", reference.exit_status.value_or(0));
  const OutputFile plain = plain_golden(output, reference, mode.check);
  if (old.md5.empty()) return {old.path, output_in_memory(bytes_of(plain) + last_line, name)};
  if (plain.content || !mode.check.steps_for(name).empty())
    fail("{} holds only an MD5, and the next run may print other bytes; replace it by hand",
         old.path);
  return {old.path, output_in_memory(md5_of(*open_output(output), last_line) + "\n", name)};
}

}  // namespace

bool would_agree_with(const NewGolden& golden, const ModeCaptures& captures, const Mode& mode,
                      const Project& project) {
  const TemporaryFolder folder(project.state);
  const fs::path trial = folder.path() / fs::path(golden.path).filename();
  write_file(trial, *open_output(golden.content));
  const auto is_it = [&](const std::string& path) {
    return fs::weakly_canonical(project.root / path) ==
           fs::weakly_canonical(project.root / golden.path);
  };
  return std::ranges::none_of(mode.golden, [&](GoldenFiles files) {
    if (!files.to_make.empty()) files.paths = {files.to_make};
    const auto path = std::ranges::find_if(files.paths, is_it);
    if (path == files.paths.end()) return false;
    *path = trial;
    return GoldenCheck(files, captures, mode, project).has_drifted();
  });
}

std::vector<NewGolden> golden_files_to_write(const ModeCaptures& captures, const Mode& mode,
                                             const Project& project, const SavedBaseline& saved,
                                             GoldenUse use, bool force) {
  std::vector<NewGolden> all;
  for (const GoldenFiles& files : mode.golden) {
    Golden old = {.path = files.to_make,
                  .is_llvm = files.output == kStdout && is_llvm_golden(files.to_make)};
    if (files.paths.empty()) {
      const bool is_saved =
          std::ranges::count(saved.outputs.files, files.output, &OutputFile::name) > 0;
      if (files.to_make.empty() || use == GoldenUse::kKeep ||
          (use == GoldenUse::kReview && is_saved))
        continue;
    } else {
      const GoldenCheck golden(files, captures, mode, project);
      if (!golden.has_drifted()) continue;
      old = golden.closest();
      if (use == GoldenUse::kKeep)
        fail("the golden file {} disagrees; if the new output is right, add --write-golden",
             old.path);
      if (!force && fs::last_write_time(project.root / old.path) >
                        fs::last_write_time(captures.reference.folder))
        fail("{} has changed since that run; run again, or give --force to go back", old.path);
      if (through_of(files.output, mode.check.outputs) && old.output &&
          contains(bytes_of(*old.output), std::string(1, '\0')))
        fail("{} is no text, but has to hold what 'through' prints; give that a file of its own",
             old.path);
    }
    all.push_back(new_golden(old, files.output, captures.reference, mode));
    if (!would_agree_with(all.back(), captures, mode, project))
      fail("the sides would not both agree with a new {} either", old.path);
  }
  return all;
}

}  // namespace assay
