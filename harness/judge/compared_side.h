// One side of `assay compare`, as the user named it. What cannot be read is an Error, never empty.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/capture.h"
#include "model/output.h"
#include "os/files.h"

namespace assay {

// Call it before opening any file, which would take the place of a closed standard input.
void require_two_readable(const std::string& expected, const std::string& actual);

class ComparedSide {
 public:
  // A file, a pipe, "-", or a compressed baseline. It goes through the command, if there is one.
  ComparedSide(const std::string& name, Format format, const std::optional<Command>& through,
               bool is_read_again);

  ByteSource& source() const { return *source_; }

  // The side as a file. It needs `is_read_again`, under which a pipe is copied to a file.
  OutputFile file(const std::string& output) const {
    return {output, file_, fs::exists(file_) ? fs::file_size(file_) : 0, is_compressed_};
  }

  // The folder that holds file(), if it is a copy.
  std::unique_ptr<TemporaryFolder> release_copy() { return std::move(folder_); }

 private:
  std::unique_ptr<ByteSource> open() const;

  std::string file_;  // as named, or what the command printed
  bool is_compressed_;
  std::unique_ptr<TemporaryFolder> folder_;
  std::unique_ptr<ByteSource> source_;
};

}  // namespace assay
