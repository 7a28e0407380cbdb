// assay-netcdf: walks the groups, variables and attributes of a NetCDF file of any kind.
#include <netcdf.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "readers/sender.h"

namespace assay::readers {
namespace {

using Name = std::array<char, NC_MAX_NAME + 1>;
using ElementSink = std::function<void(const char* elements, uint64_t count)>;

void check(int status) {
  if (status == NC_ENOFILTER) throw Unsupported("needs a plugin for a filter, in HDF5_PLUGIN_PATH");
  if (status != NC_NOERR)
    throw Unreadable(std::string("cannot be read (") + nc_strerror(status) + ")");
}

// A variable or an attribute. `read` gives all its elements, in pieces.
struct NetcdfValues {
  int group = 0;
  std::vector<uint64_t> shape;
  std::string dimensions;
  size_t stride = 0;
  std::vector<double> fills;
  std::function<void(const ElementSink&)> read;
};

// The part of each element that one field is.
struct NetcdfPart {
  FieldPath place;
  nc_type type = NC_NAT;
  size_t offset = 0;
  std::vector<uint64_t> extents;
  int depth = 0;
};

size_t size_of(int group, nc_type type) {
  size_t size = 0;
  check(nc_inq_type(group, type, nullptr, &size));
  return size;
}

char kind_of(nc_type type) {
  if (type == NC_FLOAT || type == NC_DOUBLE) return 'f';
  if (type == NC_CHAR || type == NC_STRING) return 's';
  return type == NC_BYTE || type == NC_SHORT || type == NC_INT || type == NC_INT64 ? 'i' : 'u';
}

// Sends a part that has no members as one field.
void send_leaf(const NetcdfValues& values, const NetcdfPart& part, char kind,
               const std::string& note = "") {
  FieldHeader header = {.type_note = values.dimensions + note,
                        .kind = kind,
                        .width = size_of(values.group, part.type),
                        .fills = values.fills,
                        .shape = values.shape};
  header.shape.insert(header.shape.end(), part.extents.begin(), part.extents.end());
  const size_t size = header.width * element_count(part.extents);
  if (part.offset + size > values.stride) check(NC_EBADTYPE);
  // The last dimension of characters is the room for one string.
  uint64_t length = 1;
  if (part.type == NC_CHAR && !header.shape.empty()) {
    length = header.shape.back();
    header.shape.pop_back();
  }
  if (length == 0) return send_text_field(part.place, values.dimensions, "");
  if (kind == 'o') header.shape.push_back(std::exchange(header.width, 1));
  if (kind == 's') header.width = 0;
  send_field(part.place, header);

  std::string text;
  values.read([&](const char* elements, uint64_t count) {
    if (kind != 's' && size == values.stride) return send(Tag::kData, {elements, count * size});
    std::string data;
    for (const char* at = elements + part.offset; count-- > 0; at += values.stride) {
      if (kind != 's') data.append(at, size);
      for (size_t i = 0; part.type == NC_STRING && i < size; i += sizeof(char*)) {
        char* string = nullptr;
        std::memcpy(&string, at + i, sizeof string);
        append_string(data, string ? string : "");
        nc_free_string(1, &string);
      }
      for (size_t i = 0; part.type == NC_CHAR && i < size; ++i) {
        if ((text += at[i]).size() < length) continue;
        append_string(data, text.erase(text.find_last_not_of('\0') + 1));
        text.clear();
      }
    }
    send(Tag::kData, data);
  });
}

void send_part(const NetcdfValues& values, const NetcdfPart& part);

void send_compound(const NetcdfValues& values, const NetcdfPart& part, size_t count) {
  std::vector<std::pair<std::string, NetcdfPart>> members;
  for (size_t i = 0; i < count; ++i) {
    Name name = {};
    NetcdfPart member = {.depth = part.depth + 1};
    int rank = 0;
    std::array<int, NC_MAX_VAR_DIMS> extents = {};
    check(nc_inq_compound_field(values.group, part.type, static_cast<int>(i), name.data(),
                                &member.offset, &member.type, &rank, extents.data()));
    member.place = part.place.member(name.data());
    member.offset += part.offset;
    member.extents.assign(extents.begin(), extents.begin() + rank);
    members.emplace_back(name.data(), member);
  }
  if (count == 2 && are_parts_of_complex(members[0].first, members[1].first) &&
      members[0].second.type == members[1].second.type && kind_of(members[0].second.type) == 'f' &&
      members[0].second.extents.empty() && members[1].second.extents.empty()) {
    return send_leaf(values, part, 'c');
  }
  if (!part.extents.empty())
    throw Unsupported("holds arrays of compounds inside a compound, which assay does not compare");
  std::ranges::sort(members, {}, [](const auto& member) { return member.first; });
  for (const auto& member : members)
    try_field(member.second.place, [&] { send_part(values, member.second); });
}

void send_part(const NetcdfValues& values, const NetcdfPart& part) {
  if (part.type <= NC_MAX_ATOMIC_TYPE) return send_leaf(values, part, kind_of(part.type));
  if (part.depth > kDeepest) throw Unreadable("has a type that is nested too deeply");
  nc_type base = NC_NAT;
  size_t count = 0;
  int family = 0;
  check(nc_inq_user_type(values.group, part.type, nullptr, nullptr, &base, &count, &family));
  if (family == NC_COMPOUND) return send_compound(values, part, count);
  if (family == NC_OPAQUE) return send_leaf(values, part, 'o');
  if (family != NC_ENUM)
    throw Unsupported("holds lists of varying length, which assay does not compare");
  std::string note = " as an enum of";
  for (size_t i = 0; i < count; ++i) {
    Name name = {};
    uint64_t value = 0;
    check(nc_inq_enum_member(values.group, part.type, static_cast<int>(i), name.data(), &value));
    note += std::string(" ") + name.data() + "=" + std::to_string(value);
  }
  send_leaf(values, part, kind_of(base), note);
}

// The library reads zeros past the end of a classic file, so its least size is added up here: the
// header's names, attributes and fixed parts, and the data.
uint64_t least_bytes = 0;
uint64_t padded(uint64_t bytes) { return (bytes + 3) / 4 * 4; }
void count_entry(const std::string& name, uint64_t bytes) {
  least_bytes += 4 + padded(name.size()) + bytes;
}

void send_attributes(const FieldPath& place, int group, int variable) {
  int count = 0;
  check(nc_inq_varnatts(group, variable, &count));
  std::vector<std::string> names;
  for (int i = 0; i < count; ++i) {
    Name name = {};
    check(nc_inq_attname(group, variable, i, name.data()));
    names.emplace_back(name.data());
  }
  std::ranges::sort(names);
  for (const std::string& name : names) {
    try_field(place.attribute(name), [&] {
      nc_type type = NC_NAT;
      size_t length = 0;
      check(nc_inq_att(group, variable, name.c_str(), &type, &length));
      NetcdfValues values = {.group = group, .stride = size_of(group, type)};
      if (length > kLargestPiece / values.stride)
        throw Unreadable("is an attribute of over 512 MB");
      if (length != 1) values.shape = {length};
      count_entry(name, 8 + padded(length * values.stride));
      values.read = [&](const ElementSink& visit) {
        std::string bytes(length * values.stride, '\0');
        check(nc_get_att(group, variable, name.c_str(), bytes.data()));
        visit(bytes.data(), length);
      };
      send_part(values, {place.attribute(name), type});
    });
  }
}

void add_declared_fills(int group, int variable, const char* name, bool is_float32,
                        std::vector<double>& fills) {
  nc_type type = NC_NAT;
  size_t length = 0;
  if (nc_inq_att(group, variable, name, &type, &length) != NC_NOERR || length > kMostFills) return;
  if (type == NC_CHAR) {
    std::string text(length, '\0');
    check(nc_get_att_text(group, variable, name, text.data()));
    return add_fill(fills, text, is_float32);
  }
  if (type == NC_STRING) {
    std::vector<char*> texts(length);
    check(nc_get_att_string(group, variable, name, texts.data()));
    for (const char* text : texts) add_fill(fills, std::string(text ? text : ""), is_float32);
    return check(nc_free_string(length, texts.data()));
  }
  std::vector<double> values(length);
  if (nc_get_att_double(group, variable, name, values.data()) != NC_NOERR) return;
  for (const double value : values) add_fill(fills, value, is_float32);
}

std::vector<double> fills_of(int group, int variable, nc_type type) {
  std::vector<double> fills;
  if (type > NC_MAX_ATOMIC_TYPE || kind_of(type) == 's') return fills;
  add_declared_fills(group, variable, "_FillValue", type == NC_FLOAT, fills);
  // What was never written has this value, beside any `missing_value`. Bytes have none.
  const std::map<nc_type, double> defaults = {{NC_SHORT, NC_FILL_SHORT},
                                              {NC_USHORT, NC_FILL_USHORT},
                                              {NC_INT, NC_FILL_INT},
                                              {NC_UINT, NC_FILL_UINT},
                                              {NC_INT64, static_cast<double>(NC_FILL_INT64)},
                                              {NC_UINT64, static_cast<double>(NC_FILL_UINT64)},
                                              {NC_FLOAT, NC_FILL_FLOAT},
                                              {NC_DOUBLE, NC_FILL_DOUBLE}};
  if (fills.empty() && defaults.contains(type)) fills.push_back(defaults.at(type));
  add_declared_fills(group, variable, "missing_value", type == NC_FLOAT, fills);
  return fills;
}

void send_variable(const FieldPath& place, int group, int variable) {
  nc_type type = NC_NAT;
  int rank = 0;
  check(nc_inq_var(group, variable, nullptr, &type, &rank, nullptr, nullptr));
  std::vector<int> dimensions(static_cast<size_t>(rank));
  check(nc_inq_vardimid(group, variable, dimensions.data()));
  NetcdfValues values = {
      .group = group, .stride = size_of(group, type), .fills = fills_of(group, variable, type)};
  for (const int dimension : dimensions) {
    Name name = {};
    size_t length = 0;
    check(nc_inq_dim(group, dimension, name.data(), &length));
    values.shape.push_back(length);
    values.dimensions += (values.dimensions.empty() ? "over " : ", ") + std::string(name.data());
  }
  count_entry(place.name, 24 + 4 * dimensions.size() + element_count(values.shape) * values.stride);

  int storage = NC_CONTIGUOUS;
  std::vector<size_t> chunk(dimensions.size());
  const bool is_chunked =
      nc_inq_var_chunking(group, variable, &storage, chunk.data()) == NC_NOERR &&
      storage == NC_CHUNKED;
  constexpr size_t kSlots = 10'007;
  if (is_chunked)
    nc_set_var_chunk_cache(
        group, variable, cache_bytes_for(values.shape, {chunk.begin(), chunk.end()}, values.stride),
        kSlots, 1);
  values.read = [&](const ElementSink& visit) {
    std::string bytes;
    for_each_slab(values.shape, values.stride, [&](const Slab& slab) {
      const std::vector<size_t> start(slab.start.begin(), slab.start.end());
      const std::vector<size_t> count(slab.count.begin(), slab.count.end());
      bytes.assign(slab.elements * values.stride, '\0');
      check(nc_get_vara(group, variable, start.data(), count.data(), bytes.data()));
      visit(bytes.data(), slab.elements);
    });
  };
  // Only reading shows a missing filter, which must be known before the field is announced.
  if (is_chunked && element_count(values.shape) > 0 && values.stride <= kLargestPiece) {
    std::string first(values.stride, '\0');
    check(nc_get_var1(group, variable, std::vector<size_t>(chunk.size()).data(), first.data()));
  }
  send_part(values, {place, type});
  // Free the variable's cache, which would otherwise stay until the file is closed.
  if (is_chunked) nc_set_var_chunk_cache(group, variable, 1, 1, 1);
}

template <class List, class NameOf>
std::map<std::string, int> by_name(List list, NameOf name_of) {
  int count = 0;
  check(list(&count, nullptr));
  std::vector<int> ids(static_cast<size_t>(count));
  check(list(&count, ids.data()));
  std::map<std::string, int> named;
  for (const int id : ids) {
    Name name = {};
    check(name_of(id, name.data()));
    named[name.data()] = id;
  }
  return named;
}

void send_group(const FieldPath& place, int group, int depth) {
  if (depth > kDeepest) throw Unreadable("has groups that are nested more than 100 levels deep");
  const auto variables =
      by_name([&](int* count, int* ids) { return nc_inq_varids(group, count, ids); },
              [&](int id, char* name) { return nc_inq_varname(group, id, name); });
  const auto groups =
      by_name([&](int* count, int* ids) { return nc_inq_grps(group, count, ids); }, nc_inq_grpname);
  if (variables.empty() && groups.empty() && depth > 0)
    send_field({place.key, place.name + "/"}, {.type_note = "of an empty group", .shape = {0}});
  send_attributes(place, group, NC_GLOBAL);
  for (const auto& variable : variables) {
    const FieldPath own = place.child(variable.first);
    try_field(own, [&] { send_variable(own, group, variable.second); });
    send_attributes(own, group, variable.second);
  }
  for (const auto& [name, id] : groups) send_group(place.child(name, kGroupMark), id, depth + 1);
}

void require_whole(int file, const char* path) {
  int format = 0;
  check(nc_inq_format(file, &format));
  if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC) return;
  const auto dimensions =
      by_name([&](int* count, int* ids) { return nc_inq_dimids(file, count, ids, 0); },
              [&](int id, char* name) { return nc_inq_dimname(file, id, name); });
  for (const auto& [name, id] : dimensions) count_entry(name, 4);
  int variables = 0;
  check(nc_inq_nvars(file, &variables));
  least_bytes += 32 + (format == NC_FORMAT_CLASSIC ? 0 : 4 * static_cast<uint64_t>(variables));
  struct stat status = {};
  if (stat(path, &status) == 0 && static_cast<uint64_t>(status.st_size) < least_bytes) {
    throw Unreadable("is cut short: it has " + std::to_string(status.st_size) +
                     " bytes, and needs " + std::to_string(least_bytes));
  }
}

}  // namespace

void send_file(const char* path) {
  try {
    int file = 0;
    check(nc_open(path, NC_NOWRITE, &file));
    send_group({}, file, 0);
    require_whole(file, path);
  } catch (const Unreadable& trouble) {
    throw std::runtime_error(std::string("it ") + trouble.what());
  }
}

}  // namespace assay::readers
