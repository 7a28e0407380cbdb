// Where the pure layers get their bytes: a file, a pipe, a compressed baseline or a string.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace assay {

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Fills `into` with the next bytes. Returns less than its size only at the end.
  virtual size_t read(std::span<char> into) = 0;

  // Known only for a source that supports read_at().
  virtual std::optional<uint64_t> size() const { return std::nullopt; }

  // Fills all of `into`, from any thread, and leaves read()'s position alone.
  virtual void read_at(uint64_t /*offset*/, std::span<char> /*into*/) const {}
};

// Calls take(std::string_view) with all that is left of the source. Returns how many bytes that
// was.
template <class Take>
uint64_t read_in_pieces(ByteSource& source, Take take) {
  std::array<char, 1 << 16> piece;
  uint64_t total = 0;
  for (size_t count = piece.size(); count == piece.size(); total += count) {
    count = source.read(piece);
    take(std::string_view(piece.data(), count));
  }
  return total;
}

class StringSource : public ByteSource {
 public:
  explicit StringSource(std::string text) : text_(std::move(text)) {}

  size_t read(std::span<char> into) override {
    const size_t count = text_.copy(into.data(), into.size(), position_);
    position_ += count;
    return count;
  }
  std::optional<uint64_t> size() const override { return text_.size(); }
  void read_at(uint64_t offset, std::span<char> into) const override {
    text_.copy(into.data(), into.size(), offset);
  }

 private:
  std::string text_;
  size_t position_ = 0;
};

}  // namespace assay
