// The elements of one HDF5 dataset or attribute, whatever their type.
#pragma once

#include <hdf5.h>

#include <utility>

#include "readers/sender.h"

namespace assay::readers {

// Throws Unreadable with the library's own words if `result` is negative.
int64_t checked(int64_t result);

// Owns an HDF5 identifier. The constructor throws Unreadable if the call that gave the identifier
// failed.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(checked(id)) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

// A dataset or an attribute whose elements are to be sent.
struct Hdf5Values {
  hid_t object = -1;
  bool is_attribute = false;
  std::vector<uint64_t> shape;
  std::vector<double> fills;
  std::optional<uint64_t> offset;  // in the file, if they lie there in one piece
};

std::vector<uint64_t> shape_of(hid_t space);

// Sends the values as one field or, for a compound type, as one field for each member.
void send_values(const FieldPath& place, const Hdf5Values& values, hid_t type);

}  // namespace assay::readers
