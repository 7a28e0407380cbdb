// The files of one build that hold its machine code: the programs and shared libraries, and the
// objects of which nothing is in those, such as a static library's beside the tool that generates
// its source.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "diff/disassembly.h"

namespace assay::diff {

struct CodeFile {
  Image image;
  Disassembly code;
};

// For one thread at a time.
class BuildCode {
 public:
  // `own_path` is blanked in the files, since __FILE__ may have put it there. It must be as long on
  // both sides. `is_compared_again` is for a reference that has several candidates: its files are
  // then disassembled only once, as far as they fit into memory. Throws an Error if an object
  // cannot be read, or if there is only code for link-time optimization.
  BuildCode(std::filesystem::path folder, std::string own_path, bool is_compared_again = false);

  // Relative to the folder.
  const std::vector<std::string>& names() const { return names_; }

  // Throws an Error that names the file, if it cannot be read or disassembled.
  std::shared_ptr<const CodeFile> read(const std::string& name);

 private:
  std::string bytes_of(const std::string& name) const;

  std::filesystem::path folder_;
  std::string own_path_;
  uint64_t room_;  // for the text of further files in `kept_`, in bytes
  std::vector<std::string> names_;
  std::map<std::string, Image> objects_;  // which the constructor has read, until read() takes them
  std::map<std::string, std::shared_ptr<const CodeFile>> kept_;
};

}  // namespace assay::diff
