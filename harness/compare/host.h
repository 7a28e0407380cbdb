// What reading some formats needs from the machine. This folder opens no file and starts no
// process.
#pragma once

#include <memory>

#include "base/byte_source.h"
#include "base/error.h"
#include "model/output.h"

namespace assay {

// No side is at fault: assay cannot read this format here. The message names the package.
class MissingLibrary : public Error {
 public:
  using Error::Error;
};

// No side is at fault: the file is sound, but has a field that assay cannot compare.
class UnsupportedField : public BadOutput {
 public:
  using BadOutput::BadOutput;
};

// Copies pipes to files and starts the reader programs. judge/ has the implementation.
class FieldHost {
 public:
  virtual ~FieldHost() = default;

  // All that is left of `source`, as a source that can be read at any offset.
  virtual std::unique_ptr<ByteSource> copy_of(ByteSource& source) const = 0;

  // What the reader program for `format` sends about `file`, which is unread and has a size.
  // Reading it throws BadOutput if the program crashes or hangs, or MissingLibrary.
  virtual std::unique_ptr<ByteSource> start_reader(Format format, ByteSource& file) const = 0;
};

}  // namespace assay
