#include "os/tree_state.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <memory>
#include <thread>

#include "os/tree.h"

namespace assay {
namespace {

constexpr int64_t kSecond = 1'000'000'000;

int64_t nanoseconds_of(const timespec& time) { return time.tv_sec * kSecond + time.tv_nsec; }

}  // namespace

TreeState::TreeState(const fs::path& root, const TreeWatch& watch) {
  add(AT_FDCWD, root.string(), "", 0, root, watch);
  std::ranges::sort(entries_, {}, &TreeEntry::name);
}

void TreeState::add(int folder, const std::string& entry, const std::string& name, size_t depth,
                    const fs::path& root, const TreeWatch& watch) {
  constexpr size_t kDeepest = 100;
  struct stat status = {};
  if (::fstatat(folder, entry.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
    is_whole_ = is_whole_ && (errno == ENOENT || errno == ENOTDIR);
    return;
  }
  if (!S_ISDIR(status.st_mode)) {
    newest_ = std::max(newest_, nanoseconds_of(status.st_ctim));
    entries_.push_back({name, status.st_mode, status.st_ino, static_cast<uint64_t>(status.st_size),
                        nanoseconds_of(status.st_mtim),
                        watch.allow_hard_links ? 0 : nanoseconds_of(status.st_ctim)});
    return;
  }
  if (!watch.leave_out.empty() && std::ranges::count(watch.leave_out, root / name) > 0) return;
  entries_.push_back({name, status.st_mode, status.st_ino});

  Descriptor opened(
      ::openat(folder, entry.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (!opened && (errno == EMFILE || errno == ENFILE || errno == ENOMEM))
    fail_on("read", root / name);
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(
      opened && depth < kDeepest ? ::fdopendir(opened.get()) : nullptr, ::closedir);
  if (!listing) {
    is_whole_ = false;
    return;
  }
  const int inside = opened.release();
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the stream is this thread's own
  while (const dirent* next = ::readdir(listing.get())) {
    const std::string child = next->d_name;
    if (child == "." || child == "..") continue;
    if (entries_.size() >= watch.most_entries) {
      is_whole_ = false;
      return;
    }
    add(inside, child, name.empty() ? child : name + "/" + child, depth + 1, root, watch);
  }
}

const TreeEntry* TreeState::find(const std::string& name) const {
  const auto found = std::ranges::lower_bound(entries_, name, {}, &TreeEntry::name);
  return found != entries_.end() && found->name == name ? &*found : nullptr;
}

uint64_t TreeState::bytes() const {
  uint64_t total = 0;
  for (const TreeEntry& entry : entries_) total += entry.size;
  return total;
}

void TreeState::wait_for_next_tick() const {
  constexpr int64_t kLongestTick = 10'000'000;
  const bool has_whole_seconds = newest_ % kSecond == 0;
  const int64_t enough = newest_ + (has_whole_seconds ? kSecond : 0);
  // A file server's clock may be ahead of this one, so the wait is bounded.
  const auto deadline =
      std::chrono::steady_clock::now() +
      std::chrono::nanoseconds(has_whole_seconds ? kSecond + kLongestTick : kLongestTick);
  while (file_clock_now() <= enough && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

std::vector<fs::path> outward_links(const fs::path& root, const std::vector<TreeEntry>& entries) {
  std::vector<fs::path> targets;
  for (const TreeEntry& entry : entries) {
    if (!S_ISLNK(entry.mode)) continue;
    std::error_code broken;
    const fs::path link = root / entry.name;
    const fs::path written = link.parent_path() / fs::read_symlink(link, broken);
    const bool is_device =
        is_inside(written, "/dev") || is_inside(written, "/proc") || is_inside(written, "/sys");
    const fs::path target = fs::weakly_canonical(written, broken);
    if (!broken && !is_inside(target, root) && (!is_device || is_inside(written, "/dev/shm")))
      targets.push_back(target);
  }
  return targets;
}

int64_t file_clock_now() {
  timespec now = {};
  ::clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return nanoseconds_of(now);
}

void wait_for_file_clock() {
  for (const int64_t start = file_clock_now(); file_clock_now() == start;)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
}

}  // namespace assay
