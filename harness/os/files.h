// Whole files and folders. Every failure is an Error that names the path and the cause.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "os/file.h"

namespace assay {

// Refuses a file of more than `limit` bytes, without reading it all.
std::string read_file(const fs::path& path, uint64_t limit);

// The last lines of a log, each printable and cut short. Empty if there is no such file.
std::string read_tail(const fs::path& path, size_t lines);

void write_file(const fs::path& path, std::string_view bytes);
void write_file(const fs::path& path, ByteSource& source);

// Through a temporary file and a rename, so that a reader sees the old or the new, never a part.
// Makes the folder. A device, a pipe, and a file that can be written but not replaced, are written
// to directly.
void replace_file(const fs::path& path, std::string_view bytes);

// The same for content that is too large to hold: `fill` hands it over piece by piece.
using WritePiece = std::function<void(std::string_view)>;
void replace_file(const fs::path& path, const std::function<void(const WritePiece&)>& fill);

// Truncates a regular file. It leaves anything else alone, and a file that a name such as
// /dev/stdout stands for.
void empty_file(const fs::path& path);

void make_folders(const fs::path& path);

// Follows links. `not_found` only if nothing is there for certain: a folder on the way that cannot
// be read, or a link that leads nowhere, is a SystemError.
fs::file_type type_at(const fs::path& path);
inline bool is_present(const fs::path& path) { return type_at(path) != fs::file_type::not_found; }

// Removes read-only folders too, at any depth, follows no link, and does not mind if nothing is
// there.
void remove_tree(const fs::path& path);

// The names in a folder, sorted. None if there is no such folder.
std::vector<std::string> list_folder(const fs::path& folder);

bool is_new_or_empty_folder(const fs::path& path);

// All that is not a folder below `root`, relative to it and sorted. Links are listed, not followed.
// A name may be too long for the system to open.
std::vector<std::string> list_tree(const fs::path& root);

// Throws if the disk under `path` has no room left. A program that met a full disk may have cut its
// output short and still exited 0, on both sides alike.
void require_free_space(const fs::path& path);

// `path` as the user would type it: relative if it lies below the current folder.
std::string display_path(const fs::path& path);

// A new folder that is removed with this object.
class TemporaryFolder {
 public:
  // Its name is `prefix` and six random characters.
  explicit TemporaryFolder(const fs::path& parent = fs::temp_directory_path(),
                           const std::string& prefix = "assay-");
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }
  // Makes another temporary folder beside this one, with the same prefix.
  std::unique_ptr<TemporaryFolder> sibling() const;
  // Empties the folder, even if a command has removed it or made it read-only.
  void clear() const;

 private:
  fs::path path_;
};

}  // namespace assay
