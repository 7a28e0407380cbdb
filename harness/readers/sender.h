// What the reader programs share: their main(), their limits, and the sending of messages.
#pragma once

#include <functional>
#include <stdexcept>

#include "readers/protocol.h"

namespace assay::readers {

// Sends every field of the file. Each program defines this function, and the shared main() calls
// it.
void send_file(const char* path);

// A field or a file cannot be read. The message is a clause without a subject, such as "is a link
// to another file".
class Unreadable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// assay cannot compare the field, but it is sound and lies whole in this file. So two files with
// the same bytes still agree.
class Unsupported : public Unreadable {
 public:
  using Unreadable::Unreadable;
};

// Where a field lies in the file: its sort key, and its name, such as "step/temp@units".
struct FieldPath {
  std::string key;
  std::string name;

  FieldPath member(const std::string& of) const {
    return {key + kMemberMark + of, name + '.' + of};
  }
  FieldPath attribute(const std::string& of) const {
    return {key + kAttributeMark + of, name + '@' + of};
  }
  FieldPath child(const std::string& of, char order = kChildMark) const {
    return {key + order + of, name.empty() ? of : name + '/' + of};
  }
};

inline constexpr int kDeepest = 100;

// The most that is held at once for one read, or for a cache of chunks.
inline constexpr uint64_t kLargestPiece = 512'000'000;

void send(Tag tag, std::string_view payload = "");
void send_field(const FieldPath& place, FieldHeader header);
void send_text_field(const FieldPath& place, const std::string& type_note, std::string_view text);
void append_string(std::string& data, std::string_view text);

// Calls `send_it`. If that throws Unreadable, the field is reported as such, and the others go on.
void try_field(const FieldPath& place, const std::function<void()>& send_it);

uint64_t element_count(const std::vector<uint64_t>& shape);

// A rectangular part of an array, by its start and its extent in each dimension.
struct Slab {
  std::vector<uint64_t> start;
  std::vector<uint64_t> count;
  uint64_t elements = 1;
};

// Cuts an array into slabs of modest size that follow each other in row-major order.
void for_each_slab(const std::vector<uint64_t>& shape, uint64_t element_bytes,
                   const std::function<void(const Slab&)>& visit);

// The size of a chunk cache with which reading slab by slab unpacks each chunk only once.
uint64_t cache_bytes_for(const std::vector<uint64_t>& shape, const std::vector<uint64_t>& chunk,
                         uint64_t element_bytes);

// Adds a value that an attribute declares to be missing. The attribute's type may differ from that
// of the data, which then hold the value as either type rounds it.
void add_fill(std::vector<double>& fills, double value, bool data_are_float32);
void add_fill(std::vector<double>& fills, const std::string& text, bool data_are_float32);

// Whether two members of a compound type have the names of a complex number's parts, such as "r"
// and "i".
bool are_parts_of_complex(std::string first, std::string second);

}  // namespace assay::readers
