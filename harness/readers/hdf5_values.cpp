#include "readers/hdf5_values.h"

#include <algorithm>
#include <array>
#include <map>

namespace assay::readers {
namespace {

// The part of each element that one field is.
struct Hdf5Part {
  FieldPath place;
  std::vector<uint64_t> shape;
  // From the type in which the part is wanted, the type that picks it out of a whole element.
  std::function<Handle(hid_t)> pick = [](hid_t type) { return Handle(H5Tcopy(type)); };
  int depth = 0;
};

std::string member_name(hid_t type, unsigned member) {
  char* const name = H5Tget_member_name(type, member);
  checked(name ? 0 : -1);
  std::string copy = name ? name : "";
  H5free_memory(name);
  return copy;
}

void read_part(const Hdf5Values& values, const Hdf5Part& part, hid_t type,
               const std::function<void(std::string_view)>& visit) {
  const Handle wanted = part.pick(type);
  const size_t size = H5Tget_size(wanted);
  std::string bytes;
  if (values.is_attribute) {
    if (element_count(values.shape) > kLargestPiece / size)
      throw Unreadable("is an attribute of over 512 MB");
    bytes.resize(element_count(values.shape) * size);
    if (!bytes.empty()) checked(H5Aread(values.object, wanted, bytes.data()));
    return visit(bytes);
  }
  const Handle space(H5Dget_space(values.object));
  for_each_slab(values.shape, size, [&](const Slab& slab) {
    const std::vector<hsize_t> start(slab.start.begin(), slab.start.end());
    const std::vector<hsize_t> count(slab.count.begin(), slab.count.end());
    if (!start.empty())
      checked(
          H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
    // In the slab's own shape, or the library would map each element by itself.
    const Handle memory(H5Screate_simple(static_cast<int>(count.size()), count.data(), nullptr));
    bytes.assign(slab.elements * size, '\0');  // what was never written may be left as it is
    checked(H5Dread(values.object, wanted, memory, space, H5P_DEFAULT, bytes.data()));
    visit(bytes);
  });
}

void send_numbers(const Hdf5Values& values, const Hdf5Part& part, hid_t stored, hid_t wanted,
                  char kind, const std::string& note = "") {
  FieldHeader header = {
      .type_note = note, .kind = kind, .width = H5Tget_size(wanted), .shape = part.shape};
  if (kind == 'o') header.shape.push_back(std::exchange(header.width, 1));
  if (part.depth == 0) header.fills = values.fills;
  send_field(part.place, header);
  if (values.offset && part.depth == 0 && H5Tequal(stored, wanted) > 0)
    return send(Tag::kInFile, {reinterpret_cast<const char*>(&*values.offset), sizeof(uint64_t)});
  read_part(values, part, wanted, [](std::string_view bytes) { send(Tag::kData, bytes); });
}

void send_texts(const Hdf5Values& values, const Hdf5Part& part, hid_t wanted,
                const std::string& note,
                const std::function<std::string(std::string_view)>& text_of) {
  send_field(part.place, {.type_note = note, .kind = 's', .width = 0, .shape = part.shape});
  const size_t size = H5Tget_size(wanted);
  read_part(values, part, wanted, [&](std::string_view bytes) {
    std::string data;
    for (size_t at = 0; at < bytes.size(); at += size)
      append_string(data, text_of(bytes.substr(at, size)));
    send(Tag::kData, data);
  });
}

template <class Value>
Value value_in(std::string_view bytes) {
  Value value;
  std::memcpy(&value, bytes.data(), sizeof(Value));
  return value;
}

void send_strings(const Hdf5Values& values, const Hdf5Part& part, hid_t type) {
  const bool varies = H5Tis_variable_str(type) > 0;
  const H5T_str_t padding = H5Tget_strpad(type);
  send_texts(values, part, Handle(H5Tcopy(type)), "", [&](std::string_view bytes) {
    if (!varies && padding == H5T_STR_NULLTERM)
      return std::string(bytes.substr(0, bytes.find('\0')));
    if (!varies)
      return std::string(
          bytes.substr(0, bytes.find_last_not_of(padding == H5T_STR_SPACEPAD ? ' ' : '\0') + 1));
    char* const text = value_in<char*>(bytes);
    std::string copy = text ? text : "";
    H5free_memory(text);
    return copy;
  });
}

std::string path_of_reference(hid_t object, hobj_ref_t reference) {
  if (reference == 0) return "";
  std::string path(
      static_cast<size_t>(checked(H5Rget_name(object, H5R_OBJECT, &reference, nullptr, 0))), '\0');
  checked(H5Rget_name(object, H5R_OBJECT, &reference, path.data(), path.size() + 1));
  return path;
}

// Sends lists of varying length. Only lists of references are supported, which is how dimension
// scales are stored.
void send_lists(const Hdf5Values& values, const Hdf5Part& part, hid_t type) {
  if (H5Tequal(Handle(H5Tget_super(type)), H5T_STD_REF_OBJ) <= 0)
    throw Unsupported("holds lists of varying length, which assay does not compare");
  send_texts(values, part, Handle(H5Tvlen_create(H5T_STD_REF_OBJ)), "of references",
             [&](std::string_view bytes) {
               const auto list = value_in<hvl_t>(bytes);
               std::string paths;
               for (size_t i = 0; i < list.len; ++i)
                 paths += (i > 0 ? " " : "") +
                          path_of_reference(values.object, static_cast<hobj_ref_t*>(list.p)[i]);
               H5free_memory(list.p);
               return paths;
             });
}

Handle native_of(hid_t type) {
  if (H5Tget_size(type) > 8)
    throw Unsupported("holds numbers of more than 64 bits, which assay does not compare");
  if (H5Tget_class(type) != H5T_FLOAT) return Handle(H5Tget_native_type(type, H5T_DIR_ASCEND));
  return Handle(H5Tcopy(H5Tget_size(type) > 4 ? H5T_NATIVE_DOUBLE : H5T_NATIVE_FLOAT));
}

char kind_of_integer(hid_t type) { return H5Tget_sign(type) == H5T_SGN_NONE ? 'u' : 'i'; }

// Only an enum's values are compared as elements, so its names go into the type note, which must be
// equal.
void send_enums(const Hdf5Values& values, const Hdf5Part& part, hid_t type) {
  const Handle native = native_of(type);
  std::map<std::string, uint64_t> members;
  for (unsigned i = 0; i < checked(H5Tget_nmembers(native)); ++i)
    checked(H5Tget_member_value(native, i, &members[member_name(native, i)]));
  std::string note = "as an enum of";
  for (const auto& [name, value] : members) note += " " + name + "=" + std::to_string(value);
  send_numbers(values, part, type, native, kind_of_integer(Handle(H5Tget_super(native))), note);
}

bool send_if_complex(const Hdf5Values& values, const Hdf5Part& part, hid_t type) {
  if (H5Tget_nmembers(type) != 2 ||
      !are_parts_of_complex(member_name(type, 0), member_name(type, 1)))
    return false;
  const Handle real(H5Tget_member_type(type, 0));
  if (H5Tget_class(real) != H5T_FLOAT || H5Tequal(real, Handle(H5Tget_member_type(type, 1))) <= 0)
    return false;
  const Handle native = native_of(real);
  const Handle both(H5Tcreate(H5T_COMPOUND, 2 * H5Tget_size(native)));
  for (const unsigned i : {0, 1})
    checked(H5Tinsert(both, member_name(type, i).c_str(), i * H5Tget_size(native), native));
  send_numbers(values, part, type, both, 'c');
  return true;
}

void send_part(const Hdf5Values& values, const Hdf5Part& part, hid_t type);

void send_members(const Hdf5Values& values, const Hdf5Part& part, hid_t type) {
  std::map<std::string, unsigned> members;
  for (unsigned i = 0; i < checked(H5Tget_nmembers(type)); ++i) members[member_name(type, i)] = i;
  for (const auto& member : members) {
    const auto pick = [&](hid_t inner) {
      const Handle outer(H5Tcreate(H5T_COMPOUND, H5Tget_size(inner)));
      checked(H5Tinsert(outer, member.first.c_str(), 0, inner));
      return part.pick(outer);
    };
    const Hdf5Part one = {part.place.member(member.first), part.shape, pick, part.depth + 1};
    try_field(one.place,
              [&] { send_part(values, one, Handle(H5Tget_member_type(type, member.second))); });
  }
}

void send_arrays(const Hdf5Values& values, const Hdf5Part& part, hid_t type) {
  std::array<hsize_t, H5S_MAX_RANK> extents = {};
  if (checked(H5Tget_array_ndims(type)) > H5S_MAX_RANK) checked(-1);
  const auto rank = static_cast<unsigned>(checked(H5Tget_array_dims2(type, extents.data())));
  const auto pick = [&](hid_t inner) {
    return part.pick(Handle(H5Tarray_create2(inner, rank, extents.data())));
  };
  Hdf5Part items = {part.place, part.shape, pick, part.depth + 1};
  items.shape.insert(items.shape.end(), extents.begin(), extents.begin() + rank);
  send_part(values, items, Handle(H5Tget_super(type)));
}

void send_part(const Hdf5Values& values, const Hdf5Part& part, hid_t type) {
  if (part.depth > kDeepest) throw Unreadable("has a type that is nested too deeply");
  switch (H5Tget_class(type)) {
    case H5T_FLOAT:
      return send_numbers(values, part, type, native_of(type), 'f',
                          H5Tget_size(type) < 4 ? "from 16 bits" : "");
    case H5T_INTEGER:
      return send_numbers(values, part, type, native_of(type), kind_of_integer(type));
    case H5T_ENUM:
      return send_enums(values, part, type);
    case H5T_BITFIELD:
      return send_numbers(values, part, type, native_of(type), 'o');
    case H5T_OPAQUE:
      return send_numbers(values, part, type, type, 'o');
    case H5T_STRING:
      return send_strings(values, part, type);
    case H5T_ARRAY:
      return send_arrays(values, part, type);
    case H5T_VLEN:
      return send_lists(values, part, type);
    case H5T_COMPOUND:
      if (!send_if_complex(values, part, type)) send_members(values, part, type);
      return;
    default:
      if (H5Tequal(type, H5T_STD_REF_OBJ) <= 0)
        throw Unsupported(
            "holds references to regions, or another type that assay does not compare");
      return send_texts(values, part, H5T_STD_REF_OBJ, "of references",
                        [&](std::string_view bytes) {
                          return path_of_reference(values.object, value_in<hobj_ref_t>(bytes));
                        });
  }
}

}  // namespace

int64_t checked(int64_t result) {
  if (result >= 0) return result;
  std::string cause = "the library gives no cause";
  const auto take_innermost = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    if (depth == 0 && error->desc) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, take_innermost, &cause);
  throw Unreadable("cannot be read (" + cause + ")");
}

std::vector<uint64_t> shape_of(hid_t space) {
  if (H5Sget_simple_extent_type(space) == H5S_NULL) return {0};
  std::vector<hsize_t> extents(static_cast<size_t>(checked(H5Sget_simple_extent_ndims(space))));
  checked(H5Sget_simple_extent_dims(space, extents.data(), nullptr));
  return {extents.begin(), extents.end()};
}

void send_values(const FieldPath& place, const Hdf5Values& values, hid_t type) {
  send_part(values, {place, values.shape}, type);
}

}  // namespace assay::readers
