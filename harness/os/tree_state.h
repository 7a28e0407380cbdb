// What is in a folder, by names, sizes and times, so that a change shows without reading the files.
// No link is followed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "os/file.h"

namespace assay {

struct TreeEntry {
  std::string name;  // relative; empty for the root
  uint32_t mode = 0;
  uint64_t inode = 0;
  uint64_t size = 0;     // this and the times are 0 for a folder
  int64_t modified = 0;  // nanoseconds
  int64_t changed = 0;   // the ctime

  bool operator==(const TreeEntry&) const = default;
};

// The options of a TreeState and of a TreeWatcher.
struct TreeWatch {
  size_t most_entries = SIZE_MAX;
  std::vector<fs::path> leave_out;  // absolute
  // Ignores the ctime, which making a hard link to a file moves without changing the file.
  bool allow_hard_links = false;
  bool is_looked_at_often = false;  // by a TreeWatcher, for which inotify then pays
};

class TreeState {
 public:
  TreeState() = default;
  // `root` may also be a file, or absent.
  explicit TreeState(const fs::path& root, const TreeWatch& watch = {});

  // False if the folder has too many entries, or a folder in it cannot be read.
  bool is_whole() const { return is_whole_; }

  // Sorted by name, so a folder comes before what is in it.
  const std::vector<TreeEntry>& entries() const { return entries_; }
  const TreeEntry* find(const std::string& name) const;
  uint64_t bytes() const;

  // A file's times move in ticks. Waits, if need be, until a write would get a later one.
  void wait_for_next_tick() const;

 private:
  void add(int folder, const std::string& entry, const std::string& name, size_t depth,
           const fs::path& root, const TreeWatch& watch);

  std::vector<TreeEntry> entries_;
  int64_t newest_ = 0;
  bool is_whole_ = true;
};

// The time that a file would get if it were written now, in nanoseconds.
int64_t file_clock_now();

// Waits until file_clock_now() is later than the time of any file written so far.
void wait_for_file_clock();

// Where the links in a folder lead, if that is outside it, whether or not anything is there yet.
std::vector<fs::path> outward_links(const fs::path& root, const std::vector<TreeEntry>& entries);

}  // namespace assay
