// assay-hdf5: walks the groups of an HDF5 file. It opens no other file, since only this one is
// stored.
#include <array>
#include <map>
#include <set>

#include "readers/hdf5_values.h"

namespace assay::readers {
namespace {

// The first path of each group, by the group's identity.
using Visited = std::map<std::string, std::string>;

std::string identity_of(hid_t object) {
  H5O_info_t info = {};
#if H5_VERSION_GE(1, 12, 0)
  checked(H5Oget_info(object, &info, H5O_INFO_BASIC));
  return {reinterpret_cast<const char*>(&info.token), sizeof info.token};
#else
  checked(H5Oget_info(object, &info));
  return std::to_string(info.addr);
#endif
}

void send_attributes(const Place& place, hid_t object) {
  std::set<std::string> names;
  const auto add = [](hid_t, const char* name, const H5A_info_t*, void* all) -> herr_t {
    static_cast<std::set<std::string>*>(all)->insert(name);
    return 0;
  };
  checked(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &names));
  for (const std::string& name : names) {
    try_field(place.attribute(name), [&] {
      const Handle attribute(H5Aopen(object, name.c_str(), H5P_DEFAULT));
      send_values(place.attribute(name),
                  {attribute, true, shape_of(Handle(H5Aget_space(attribute)))},
                  Handle(H5Aget_type(attribute)));
    });
  }
}

std::optional<double> fill_of(hid_t dataset, hid_t type, hid_t creation) {
  if (H5Tget_class(type) != H5T_FLOAT && H5Tget_class(type) != H5T_INTEGER) return std::nullopt;
  double fill = 0;
  if (H5Aexists(dataset, "_FillValue") > 0) {
    const Handle attribute(H5Aopen(dataset, "_FillValue", H5P_DEFAULT));
    if (element_count(shape_of(Handle(H5Aget_space(attribute)))) == 1 &&
        H5Aread(attribute, H5T_NATIVE_DOUBLE, &fill) >= 0)
      return fill;
  }
  // Zero is what HDF5 fills with anyway, and is an ordinary value.
  const bool has_own = H5Pget_fill_value(creation, H5T_NATIVE_DOUBLE, &fill) >= 0 && fill != 0;
  return has_own ? std::optional(fill) : std::nullopt;
}

void require_filters(hid_t creation) {
  for (unsigned i = 0; i < checked(H5Pget_nfilters(creation)); ++i) {
    std::array<char, 64> name = {};
    const H5Z_filter_t filter =
        H5Pget_filter2(creation, i, nullptr, nullptr, nullptr, name.size(), name.data(), nullptr);
    if (H5Zfilter_avail(filter) > 0) continue;
    throw Unsupported("needs a plugin for the filter " + std::to_string(filter) + " '" +
                      name.data() + "', in HDF5_PLUGIN_PATH");
  }
}

void send_dataset(const Place& place, hid_t group, const std::string& name, Handle& dataset) {
  const Handle creation(H5Dget_create_plist(dataset));
  const H5D_layout_t layout = H5Pget_layout(creation);
  if (layout == H5D_VIRTUAL || H5Pget_external_count(creation) > 0)
    throw Unreadable("has its data in other files, which assay does not follow");
  require_filters(creation);
  const Handle type(H5Tcopy(Handle(H5Dget_type(dataset))));
  Values values = {.shape = shape_of(Handle(H5Dget_space(dataset))),
                   .fill = fill_of(dataset, type, creation)};
  if (layout == H5D_CHUNKED) {
    std::vector<hsize_t> chunk(values.shape.size());
    checked(H5Pget_chunk(creation, static_cast<int>(chunk.size()), chunk.data()));
    const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
    constexpr size_t kSlots = 10'007;
    checked(H5Pset_chunk_cache(
        access, kSlots,
        cache_bytes_for(values.shape, {chunk.begin(), chunk.end()}, H5Tget_size(type)), 1));
    // The cache is set by whoever opens the dataset first.
    dataset = Handle(H5Gopen2(group, ".", H5P_DEFAULT));
    dataset = Handle(H5Dopen2(group, name.c_str(), access));
  } else if (const haddr_t offset = H5Dget_offset(dataset);
             offset != HADDR_UNDEF && H5Dget_storage_size(dataset) > 0) {
    values.offset = offset;
  }
  values.object = dataset;
  send_values(place, values, type);
}

void send_group(const Place& place, hid_t group, Visited& visited, int depth);

void send_link(const Place& place, hid_t group, const std::string& name, const H5L_info_t& link,
               Visited& visited, int depth) {
  if (link.type == H5L_TYPE_SOFT) {
    std::string target(link.u.val_size, '\0');
    checked(H5Lget_val(group, name.c_str(), target.data(), target.size(), H5P_DEFAULT));
    return send_text_field(place, "of a soft link", target.c_str());
  }
  if (link.type != H5L_TYPE_HARD) {
    return try_field(
        place, [] { throw Unreadable("is a link to another file, which assay does not follow"); });
  }
  Handle object(H5Oopen(group, name.c_str(), H5P_DEFAULT));
  if (H5Iget_type(object) == H5I_GROUP) return send_group(place, object, visited, depth + 1);
  if (H5Iget_type(object) == H5I_DATASET)
    try_field(place, [&] { send_dataset(place, group, name, object); });
  send_attributes(place, object);
}

void send_group(const Place& place, hid_t group, Visited& visited, int depth) {
  if (depth > kDeepest) throw Unreadable("has groups that are nested more than 100 levels deep");
  const auto [first, is_new] = visited.emplace(identity_of(group), "/" + place.name);
  if (!is_new) return send_text_field(place, "of a link to a group", first->second);
  using Links = std::map<std::string, H5L_info_t>;
  Links links;
  const auto add = [](hid_t, const char* name, const H5L_info_t* link, void* all) -> herr_t {
    static_cast<Links*>(all)->emplace(name, *link);
    return 0;
  };
  checked(H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &links));
  if (links.empty() && depth > 0)
    send_field({place.key, place.name + "/"}, {.type_note = "of an empty group", .shape = {0}});
  send_attributes(place, group);
  for (const auto& [name, link] : links)
    send_link(place.child(name), group, name, link, visited, depth);
}

}  // namespace

void send_file(const char* path) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  try {
    const Handle file(H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT));
    const Handle root(H5Gopen2(file, "/", H5P_DEFAULT));
    if (H5Aexists(root, "_NCProperties") > 0 || H5Aexists(root, "_nc3_strict") > 0)
      send(Tag::kIsNetcdf);
    Visited visited;
    send_group({}, root, visited, 0);
  } catch (const Unreadable& trouble) {
    throw std::runtime_error(std::string("it ") + trouble.what());
  }
}

}  // namespace assay::readers
