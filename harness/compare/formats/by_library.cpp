// HDF5 and NetCDF, which a program of its own reads with the real library; see readers/protocol.h.
// A damaged file may have corrupted that program, so nothing that it sends is trusted.
#include <algorithm>
#include <array>
#include <cstring>
#include <map>

#include "compare/formats/formats.h"
#include "compare/steps/mask_mark.h"
#include "readers/protocol.h"

namespace assay {
namespace {

using readers::Tag;

bool has_hdf5_signature(const ByteSource& file) {
  std::string start(std::min<uint64_t>(kSignatureBytes, *file.size()), '\0');
  file.read_at(0, start);
  return format_by_signature(start) == Format::kHdf5;
}

class LibraryReader : public FieldReader {
 public:
  LibraryReader(ByteSource& file, Format format, const Reading& reading)
      : file_(file), reading_(reading), format_(format) {
    if (!reading.host)
      throw MissingLibrary(fmt::format("nothing here reads {} files", name_of(format)));
    // A NetCDF-4 file goes to libhdf5 first, which lists all that is in it.
    if (format == Format::kNetcdf && has_hdf5_signature(file)) format_ = Format::kHdf5;
    messages_ = reading.host->start_reader(format_, file);
  }

  bool next_section(Section& section) override {
    while (tag_ != Tag::kEnd) {
      skip_payload();
      next_message();
      if (tag_ == Tag::kObject) note_object();
      if (tag_ == Tag::kIsNetcdf) follow_netcdf();
      if (tag_ == Tag::kField || tag_ == Tag::kUnsupported) break;
    }
    if (tag_ == Tag::kEnd) return next_left_out(section);
    const auto header = readers::FieldHeader::decode(payload());
    if (!header) refuse_malformed();
    if (!unseen_.empty()) unseen_.erase(key_of_object(header->key));
    element_ = {static_cast<Element::Kind>(header->kind), header->width};
    unread_ = 1;
    for (const uint64_t extent : header->shape) {
      if (__builtin_mul_overflow(unread_, extent, &unread_)) refuse_malformed();
    }
    if (!element_.is_known()) refuse_malformed();
    name_ = header->name;
    offset_.reset();
    section = {.key = header->key,
               .fields = {{name_, header->key, "/" + name_, name_.ends_with("@scale_factor")}},
               .element = element_,
               .shape = header->shape,
               .type_note = header->type_note,
               .fills = header->fills,
               .is_dataset = true};
    if (tag_ == Tag::kUnsupported)
      section.unsupported = refusal_of_field(std::exchange(section.type_note, ""));
    return true;
  }

  void read(size_t count, Rows& rows) override {
    rows.count = std::min<uint64_t>(count, unread_);
    unread_ -= rows.count;
    if (!element_.is_text()) {
      read_data(rows.bytes.room(rows.count * element_.width));
      return rows.bytes.resize(rows.count * element_.width);
    }
    for (size_t i = 0; i < rows.count; ++i) {
      uint64_t size = 0;
      read_data({reinterpret_cast<char*>(&size), sizeof size});
      if (size > kLineLimit) refuse_malformed();
      std::string text(size, '\0');
      read_data(text);
      rows.lines.append_line(stored_line_of(without_private_paths(text, reading_.paths)), 0);
    }
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw BadOutput(fmt::format("not a usable {} file: {}", name_of(format_), cause));
  }
  [[noreturn]] void refuse_malformed() const { refuse("the library made no sense of it"); }

  std::string refusal_of_field(const std::string& clause) const {
    return fmt::format("the field '{}' {}; 'drop_field' can leave it out", one_line(name_),
                       one_line(clause));
  }

  void receive(std::span<char> into) {
    if (messages_->read(into) < into.size()) refuse_malformed();
  }

  void next_message() {
    std::array<char, 1 + sizeof left_> header = {};
    receive(header);
    tag_ = static_cast<Tag>(header[0]);
    std::memcpy(&left_, header.data() + 1, sizeof left_);
    if (tag_ == Tag::kFileError) refuse(one_line(payload()));
  }

  std::string payload() {
    constexpr uint64_t kLongestPayload = 10'000'000;
    if (left_ > kLongestPayload) refuse_malformed();
    std::string bytes(std::exchange(left_, 0), '\0');
    receive(bytes);
    return bytes;
  }

  void skip_payload() {
    while (left_ > 0) {
      const size_t size = std::min<uint64_t>(left_, kBlockBytes);
      receive(skipped_.room(size));
      left_ -= size;
    }
  }

  // The key that libhdf5 gives the dataset or attribute that a field belongs to.
  static std::string key_of_object(std::string key) {
    std::ranges::replace(key, readers::kGroupMark, readers::kChildMark);
    return key.substr(0, key.find(readers::kMemberMark));
  }

  // Remembers an object that libhdf5 found, until libnetcdf sends it too.
  void note_object() {
    const auto header = readers::FieldHeader::decode(payload());
    if (!header) refuse_malformed();
    if (reading_.format != Format::kHdf5) unseen_.emplace(header->key, header->name);
  }

  // Gives an unsupported section for each object that libnetcdf never sent, so that none goes
  // uncompared in silence.
  bool next_left_out(Section& section) {
    if (unseen_.empty()) return false;
    const auto object = unseen_.extract(unseen_.begin());
    const std::string its_attributes = object.key() + readers::kAttributeMark;
    while (!unseen_.empty() && unseen_.begin()->first.starts_with(its_attributes))
      unseen_.erase(unseen_.begin());
    name_ = object.mapped();
    section = {.key = readers::kLastMark + object.key(),
               .fields = {{name_, object.key(), "/" + name_}},
               .element = {Element::Kind::kOpaque, 1},
               .unsupported = refusal_of_field(
                   "is one that libnetcdf leaves out, and needs the format 'hdf5'"),
               .is_dataset = true};
    return true;
  }

  // Switches to the NetCDF reader, unless the rule asks for the format `hdf5`.
  void follow_netcdf() {
    if (format_ != Format::kHdf5) refuse_malformed();
    if (reading_.format == Format::kHdf5) return;
    format_ = Format::kNetcdf;
    messages_ = reading_.host->start_reader(format_, file_);
  }

  void next_data() {
    next_message();
    if (tag_ == Tag::kFieldError) throw BadOutput(refusal_of_field(payload()));
    if (tag_ == Tag::kData) return;
    const std::string offset = payload();
    if (tag_ != Tag::kInFile || offset.size() != sizeof(uint64_t)) refuse_malformed();
    std::memcpy(&offset_.emplace(), offset.data(), offset.size());
  }

  void read_data(std::span<char> into) {
    while (!into.empty()) {
      while (left_ == 0 && !offset_) next_data();
      if (offset_) {
        if (*offset_ > *file_.size() || into.size() > *file_.size() - *offset_)
          refuse(fmt::format("it ends inside '{}'", one_line(name_)));
        return file_.read_at(std::exchange(*offset_, *offset_ + into.size()), into);
      }
      const size_t size = std::min<uint64_t>(left_, into.size());
      receive(into.first(size));
      left_ -= size;
      into = into.subspan(size);
    }
  }

  ByteSource& file_;
  const Reading& reading_;
  Format format_;
  std::unique_ptr<ByteSource> messages_;
  Tag tag_ = Tag::kData;
  uint64_t left_ = 0;  // unread bytes of the present message
  std::string name_;
  Element element_;
  uint64_t unread_ = 0;             // unread elements of the present field
  std::optional<uint64_t> offset_;  // of the unread elements, if they are to be taken from the file
  Buffer skipped_;
  std::map<std::string, std::string> unseen_;  // by key, what libhdf5 found and libnetcdf has not
};

}  // namespace

std::unique_ptr<FieldReader> open_by_library(ByteSource& file, Format format,
                                             const Reading& reading) {
  return std::make_unique<LibraryReader>(file, format, reading);
}

}  // namespace assay
