#include "execute/inputs.h"

#include <algorithm>

#include "base/text.h"
#include "os/files.h"

namespace assay {
namespace {

constexpr std::string_view kInputsVariable = "ASSAY_INPUTS";
constexpr uint64_t kLargestSpareInputs = 256'000'000;

// A file's times are too coarse to show a write right after `prepare`, so small inputs are always
// read. By the time that larger ones have been read once, the clock has moved on.
constexpr uint64_t kAlwaysReadInputs = 64'000'000;

bool mode_mentions_inputs(const Mode& mode) {
  const auto in_level = [](const EnvironmentLevel& level) {
    return std::ranges::any_of(
        level, [](const Assignment& entry) { return contains(entry.value, kInputsVariable); });
  };
  return mentions_inputs(mode.run.command) ||
         (mode.build.command && mentions_inputs(*mode.build.command)) ||
         contains(mode.run.stdin_file, kInputsVariable) ||
         std::ranges::any_of(mode.build.env, in_level);
}

// The sizes and times of the files elsewhere that links in `folder` lead to.
std::string stamp_of_linked_files(const fs::path& folder) {
  std::string stamp;
  for (const std::string& name : list_tree(folder)) {
    std::error_code broken;
    if (!fs::is_symlink(folder / name, broken)) continue;
    const fs::path target = fs::canonical(folder / name, broken);
    if (!fs::is_regular_file(target, broken) || is_inside(target, folder)) continue;
    stamp += fmt::format("{} {} {}\n", name, fs::file_size(target, broken),
                         fs::last_write_time(target, broken).time_since_epoch().count());
  }
  return stamp;
}

void copy_inputs(const fs::path& from, const fs::path& to) {
  remove_tree(to);
  fs::copy(from, to, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
}

}  // namespace

bool mentions_inputs(const Command& command) {
  return contains(to_string(command), kInputsVariable);
}

Inputs::Inputs(const Benchmark& benchmark, const fs::path& stem)
    : folder_(stem.string() + ".inputs"),
      preparation_(stem.string() + ".prepare"),
      spare_(stem.string() + ".spare"),
      in_use_(benchmark.prepare || std::ranges::any_of(benchmark.modes, mode_mentions_inputs)) {}

std::vector<PrivatePath> Inputs::private_paths() const {
  std::vector<PrivatePath> paths = {{folder_.string(), "<inputs>"}};
  if (in_use_) paths.push_back({preparation_.string(), "<prepare>"});
  return paths;
}

void Inputs::remember() {
  stamp_ = tree_stamp(folder_);
  checksum_ = tree_checksum(folder_);
  linked_stamp_ = stamp_of_linked_files(folder_);
  if (stamp_.bytes <= kLargestSpareInputs) copy_inputs(folder_, spare_);
}

bool Inputs::undo_changes() {
  if (!in_use_ || spoiled_) return false;
  spoiled_ = !linked_stamp_.empty() && stamp_of_linked_files(folder_) != linked_stamp_;
  if (spoiled_) return true;
  if (stamp_.bytes > kAlwaysReadInputs && tree_stamp(folder_).checksum == stamp_.checksum)
    return false;
  const bool changed = tree_checksum(folder_) != checksum_;
  spoiled_ = changed && !fs::exists(spare_);
  if (changed && !spoiled_) copy_inputs(spare_, folder_);
  if (stamp_.bytes > kAlwaysReadInputs)
    stamp_.checksum = changed ? "" : tree_stamp(folder_).checksum;
  return changed;
}

void Inputs::remove() const {
  if (!in_use_ && !was_made_unasked()) return;
  for (const fs::path* path : {&folder_, &preparation_, &spare_}) remove_tree(*path);
}

}  // namespace assay
