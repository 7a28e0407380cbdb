// One side of one output. Unlike a bare source, it can be recognized by its first bytes, and often
// be read a second time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/byte_source.h"
#include "compare/options.h"

struct XXH3_state_s;

namespace assay {

// Gives one output from its start, each time that it is called.
using OpenOutput = std::function<std::unique_ptr<ByteSource>()>;

// A source that has no size, but can be opened afresh: a compressed file.
class ReopenableSource : public ByteSource {
 public:
  virtual std::unique_ptr<ByteSource> reopen() const = 0;
};

class Input : public ByteSource {
 public:
  // A pipe of up to this many bytes is kept in memory for a second reading.
  static constexpr size_t kRemembered = 4'000'000;

  Input(ByteSource& source, const Reading& reading);
  ~Input() override;

  size_t read(std::span<char> into) override;
  std::optional<uint64_t> size() const override { return source_->size(); }
  void read_at(uint64_t offset, std::span<char> into) const override {
    source_->read_at(offset, into);
  }

  // The rule's format. If that is text, it is the format that the first bytes show, such as npy.
  Format format() const { return format_; }

  // Call these three before any reading. as_file() gives the input a size, by copying it if it has
  // none. make_repeatable() makes sure that again() works, and start_digest() that digest() does.
  ByteSource& as_file();
  void make_repeatable();
  void start_digest();

  // A new source that reads the output from its start. Null for a long pipe, unless it was made
  // repeatable.
  std::unique_ptr<ByteSource> again() const;

  // A hash of all the output's bytes. It reads those that are still unread.
  std::string digest();

 private:
  struct DigestDeleter {
    void operator()(XXH3_state_s* state) const;
  };

  bool can_restart() const;

  ByteSource* source_;
  const FieldHost* host_;
  Format format_;
  std::unique_ptr<ByteSource> copy_;
  std::string head_;  // taken from the source, and not yet read
  bool ended_ = false;
  std::optional<std::string> remembered_;
  std::unique_ptr<XXH3_state_s, DigestDeleter> digest_;
};

// Whether the format holds datasets that an outside library reads.
constexpr bool has_datasets(Format format) {
  return format == Format::kHdf5 || format == Format::kNetcdf;
}

// The source behind one that again() returned, so that a host can tell which file it is. Any other
// source is its own origin.
const ByteSource& origin_of(const ByteSource& source);

}  // namespace assay
