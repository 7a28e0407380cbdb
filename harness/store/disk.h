// Every change that the baseline store makes to the disk, so that tests can make any of them fail.
#pragma once

#include <optional>
#include <string>

#include "os/file.h"

namespace assay {

class Disk {
 public:
  virtual ~Disk() = default;

  // Makes the folder, writes the file, and waits until it is on the disk.
  virtual void write(const fs::path& path, ByteSource& content);

  // Renames atomically, after making the folder that `to` is in.
  virtual void rename(const fs::path& from, const fs::path& to);

  // Swaps two paths atomically. Returns false if the file system cannot do that, as on NFS.
  virtual bool exchange(const fs::path& one, const fs::path& other);

  virtual void remove(const fs::path& path);
};

// Says why a rename from the folder `from` into the folder `to` would fail. Returns nothing if it
// should work.
std::optional<std::string> why_not_movable(const fs::path& from, const fs::path& to);

}  // namespace assay
