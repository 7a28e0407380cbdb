// One side of `assay compare`, as the user named it. What cannot be read is an Error, never empty.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/output.h"
#include "os/files.h"

namespace assay {

// Call it before opening any file, which would take the place of a closed standard input.
void require_two_readable(const std::string& expected, const std::string& actual);

class ComparedSide {
 public:
  // A file, a pipe, "-", or a compressed baseline. It goes through the command, if there is one.
  ComparedSide(const std::string& name, Format format, const std::optional<Command>& through);

  ByteSource& source() const { return *source_; }

  // A pipe and standard input cannot.
  bool can_be_read_again() const { return file_ != "-" && fs::is_regular_file(file_); }
  std::unique_ptr<ByteSource> open() const;

 private:
  std::string file_;  // as named, or what the command printed
  bool is_compressed_;
  std::optional<TemporaryFolder> folder_;
  std::unique_ptr<ByteSource> source_;
};

}  // namespace assay
