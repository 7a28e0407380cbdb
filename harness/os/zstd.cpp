#include "os/zstd.h"

#include <zstd.h>

#include "base/error.h"

namespace assay {
namespace {

// Feeds a zstd stream from a source.
class ZstdInput {
 public:
  explicit ZstdInput(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  ZSTD_inBuffer* next() {
    if (in_.pos == in_.size && !ended_) {
      in_ = {buffer_.data(), source_->read(buffer_), 0};
      ended_ = in_.size < buffer_.size();
    }
    return &in_;
  }
  bool is_last() const { return ended_; }
  bool is_spent() const { return ended_ && in_.pos == in_.size; }

 private:
  std::unique_ptr<ByteSource> source_;
  std::string buffer_ = std::string(ZSTD_BLOCKSIZE_MAX, '\0');
  ZSTD_inBuffer in_ = {};
  bool ended_ = false;
};

class Compressor : public ByteSource {
 public:
  explicit Compressor(std::unique_ptr<ByteSource> source) : input_(std::move(source)) {
    if (!context_) throw std::bad_alloc();
  }

  size_t read(std::span<char> into) override {
    ZSTD_outBuffer out = {into.data(), into.size(), 0};
    while (out.pos < out.size && !done_) {
      ZSTD_inBuffer* in = input_.next();
      const size_t left = ZSTD_compressStream2(context_.get(), &out, in,
                                               input_.is_last() ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(left)) fail("cannot compress: {}", ZSTD_getErrorName(left));
      done_ = input_.is_last() && left == 0;
    }
    return out.pos;
  }

 private:
  ZstdInput input_;
  std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context_ = {ZSTD_createCCtx(), ZSTD_freeCCtx};
  bool done_ = false;
};

class Decompressor : public ByteSource {
 public:
  Decompressor(std::unique_ptr<ByteSource> source, std::string name)
      : input_(std::move(source)), name_(std::move(name)) {
    if (!context_) throw std::bad_alloc();
  }

  size_t read(std::span<char> into) override {
    ZSTD_outBuffer out = {into.data(), into.size(), 0};
    while (out.pos < out.size) {
      ZSTD_inBuffer* in = input_.next();
      if (input_.is_spent() && frame_ended_) break;
      const size_t before = out.pos;
      const size_t hint = ZSTD_decompressStream(context_.get(), &out, in);
      if (ZSTD_isError(hint)) fail("{} is damaged: {}", name_, ZSTD_getErrorName(hint));
      frame_ended_ = hint == 0;
      if (input_.is_spent() && !frame_ended_ && out.pos == before) fail("{} is cut short", name_);
    }
    return out.pos;
  }

 private:
  ZstdInput input_;
  std::string name_;
  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context_ = {ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool frame_ended_ = false;
};

}  // namespace

std::unique_ptr<ByteSource> compressed(std::unique_ptr<ByteSource> source) {
  return std::make_unique<Compressor>(std::move(source));
}

std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> source, std::string name) {
  return std::make_unique<Decompressor>(std::move(source), std::move(name));
}

std::string read_all(ByteSource& source) {
  std::string bytes;
  for (size_t piece = 4096;; piece *= 2) {
    const size_t filled = bytes.size();
    bytes.resize(filled + piece);
    bytes.resize(filled + source.read(std::span(bytes).subspan(filled)));
    if (bytes.size() < filled + piece) return bytes;
  }
}

}  // namespace assay
