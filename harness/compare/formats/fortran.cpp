// Fortran's unformatted sequential files: each record lies between two markers that hold its size.
// The fields are the records, named 1, 2, …
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "compare/formats/formats.h"
#include "compare/formats/raw_floats.h"

namespace assay {
namespace {

// A shorter record of floats would too often be printable by chance.
constexpr uint64_t kShortestTitle = 16;

// Reads at any offset, and spares a file of many small records a system call for each.
class FileWindow {
 public:
  explicit FileWindow(const ByteSource& file) : file_(file) {}

  uint64_t size() const { return *file_.size(); }

  void read(uint64_t offset, std::span<char> into) {
    constexpr size_t kWindow = 16'384;
    if (into.size() > kWindow) return file_.read_at(offset, into);
    if (offset < begin_ || offset + into.size() > begin_ + bytes_.size()) {
      begin_ = offset;
      bytes_.resize(std::min<uint64_t>(kWindow, size() - offset));
      file_.read_at(offset, bytes_);
    }
    bytes_.copy(into.data(), into.size(), offset - begin_);
  }

 private:
  const ByteSource& file_;
  uint64_t begin_ = 0;
  std::string bytes_;
};

struct Markers {
  size_t width = 4;
  bool big_endian = false;
};

// gfortran cuts a record of over 2 GB into pieces; a negative marker says that another follows.
struct RecordPiece {
  uint64_t begin = 0;
  uint64_t size = 0;
  bool continues = false;
};

std::optional<RecordPiece> piece_at(FileWindow& file, Markers markers, uint64_t offset) {
  const auto marker_at = [&](uint64_t at) {
    std::array<char, 8> bytes = {};
    file.read(at, std::span(bytes).first(markers.width));
    if (markers.big_endian) std::reverse(bytes.data(), bytes.data() + markers.width);
    const auto wide = std::bit_cast<int64_t>(bytes);
    return markers.width == 4 ? static_cast<int32_t>(wide) : std::max(wide, -INT64_MAX);
  };
  if (file.size() - offset < 2 * markers.width) return std::nullopt;
  const int64_t head = marker_at(offset);
  const RecordPiece piece = {offset + markers.width, static_cast<uint64_t>(std::abs(head)),
                             head < 0};
  if (piece.size > file.size() - piece.begin - markers.width ||
      std::abs(marker_at(piece.begin + piece.size)) != std::abs(head)) {
    return std::nullopt;
  }
  return piece;
}

// The file does not state the width or the byte order of its markers. This picks those under which
// the most of its first records are whole.
Markers find_markers(FileWindow& file) {
  constexpr int kEnough = 32;
  Markers best;
  int most = 0;
  for (const Markers markers :
       {Markers{4, false}, Markers{4, true}, Markers{8, false}, Markers{8, true}}) {
    int whole = 0;
    uint64_t offset = 0;
    for (std::optional<RecordPiece> piece;
         whole < kEnough && (piece = piece_at(file, markers, offset)); ++whole)
      offset = piece->begin + piece->size + markers.width;
    if (offset == file.size()) whole = kEnough;
    if (whole > most) best = markers;
    most = std::max(most, whole);
  }
  return best;
}

class FortranReader : public FieldReader {
 public:
  FortranReader(const ByteSource& file, std::optional<RecordType> dtype)
      : file_(file), markers_(find_markers(file_)), dtype_(dtype) {}

  bool next_section(Section& section) override {
    if (next_record_ == file_.size()) return false;
    ++number_;
    piece_ = require_piece(next_record_);
    unread_ = 0;
    for (RecordPiece piece = piece_;; piece = require_piece(next_record_)) {
      unread_ += piece.size;
      next_record_ = piece.begin + piece.size + markers_.width;
      if (!piece.continues) break;
    }
    // A record of another size holds something else, such as a count or a name.
    const bool is_typed = dtype_ && unread_ % element_of(*dtype_).width == 0;
    element_ = is_typed ? element_of(*dtype_)
                        : Element{Element::Kind::kOpaque, unread_ % 4 == 0 ? 4U : 1U};
    denormals_ = {};
    is_printable_ = element_.is_inexact() && unread_ >= kShortestTitle;
    has_blank_ = false;
    section = record_section(number_, element_, unread_);
    // Without a type nothing tells how to turn the bytes round.
    if (!dtype_ && markers_.big_endian && unread_ > 0) section.type_note = "in big-endian order";
    return true;
  }

  void read(size_t count, Rows& rows) override {
    rows.count = std::min<uint64_t>(count, unread_ / element_.width);
    const std::span<char> bytes = rows.bytes.room(rows.count * element_.width);
    for (std::span<char> room = bytes; !room.empty();) {
      if (piece_.size == 0) piece_ = require_piece(piece_.begin + markers_.width);
      const size_t size = std::min<uint64_t>(room.size(), piece_.size);
      file_.read(piece_.begin, room.first(size));
      piece_.begin += size;
      piece_.size -= size;
      room = room.subspan(size);
    }
    unread_ -= bytes.size();
    rows.bytes.resize(bytes.size());
    if (markers_.big_endian) element_.swap_byte_order(bytes);
    is_printable_ =
        is_printable_ && std::ranges::all_of(bytes, [](char c) { return c >= ' ' && c <= '~'; });
    has_blank_ = has_blank_ || (is_printable_ && contains(rows.bytes.view(), " "));
    denormals_.add(rows.bytes.view(), element_);
  }

  std::optional<std::string> doubt() const override {
    if (is_printable_ && has_blank_)
      return fmt::format("record {} is text, so no tolerance applies to it", number_);
    if (!denormals_.mostly()) return std::nullopt;
    return fmt::format(
        "as {}, record {} is mostly denormal, as integers would be, so no tolerance applies to it; "
        "check 'dtype'",
        element_.name(), number_);
  }

 private:
  RecordPiece require_piece(uint64_t offset) {
    if (const auto piece = piece_at(file_, markers_, offset)) return *piece;
    throw BadOutput(
        fmt::format("record {}, at byte {}, does not lie between two markers of its size; the file "
                    "is cut short, or is not unformatted and sequential",
                    number_, offset));
  }

  FileWindow file_;
  Markers markers_;
  std::optional<RecordType> dtype_;
  Element element_;
  uint64_t number_ = 0;
  uint64_t next_record_ = 0;
  RecordPiece piece_;  // the unread part of the present piece
  uint64_t unread_ = 0;
  DenormalCount denormals_;
  bool is_printable_ = false;  // all that has been read of the record is printable
  bool has_blank_ = false;
};

}  // namespace

std::unique_ptr<FieldReader> open_fortran(ByteSource& file, std::optional<RecordType> dtype) {
  return std::make_unique<FortranReader>(file, dtype);
}

}  // namespace assay
