// assay-hdf5: walks the groups of an HDF5 file. It opens no other file, since only this one is
// stored.
#include <array>
#include <map>
#include <set>

// A soft link, an object reference and a second link to a group are compared as the path that they
// point to. An empty group is a field whose name ends in a slash. A user block is not compared.
// A file counts as NetCDF by its attribute _NCProperties, which libnetcdf has written since 4.4.1,
// and then needs both libraries.
#include "readers/hdf5_values.h"

namespace assay::readers {
namespace {

// The first path of each group, by the group's identity.
using Visited = std::map<std::string, std::string>;

std::string identity_of(hid_t object) {
  // By their versioned names, since a build of HDF5 may make an older interface its default.
#if H5_VERSION_GE(1, 12, 0)
  H5O_info2_t info = {};
  checked(H5Oget_info3(object, &info, H5O_INFO_BASIC));
  return {reinterpret_cast<const char*>(&info.token), sizeof info.token};
#else
  H5O_info_t info = {};
  checked(H5Oget_info2(object, &info, H5O_INFO_BASIC));
  return std::to_string(info.addr);
#endif
}

std::set<std::string> attributes_of(hid_t object) {
  std::set<std::string> names;
  const auto add = [](hid_t, const char* name, const H5A_info_t*, void* all) -> herr_t {
    static_cast<std::set<std::string>*>(all)->insert(name);
    return 0;
  };
  checked(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &names));
  return names;
}

using Links = std::map<std::string, H5L_info_t>;

Links links_of(hid_t group) {
  Links links;
  const auto add = [](hid_t, const char* name, const H5L_info_t* link, void* all) -> herr_t {
    static_cast<Links*>(all)->emplace(name, *link);
    return 0;
  };
  checked(H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &links));
  return links;
}

// Empty unless the attribute is one short string.
std::string text_of_attribute(hid_t attribute) {
  constexpr size_t kLongest = 1024;
  const Handle type(H5Aget_type(attribute));
  if (H5Tget_class(type) != H5T_STRING || H5Tget_size(type) > kLongest ||
      element_count(shape_of(Handle(H5Aget_space(attribute)))) != 1)
    return "";
  if (H5Tis_variable_str(type) <= 0) {
    std::string text(H5Tget_size(type), '\0');
    checked(H5Aread(attribute, type, text.data()));
    return text;
  }
  char* text = nullptr;
  checked(H5Aread(attribute, type, static_cast<void*>(&text)));
  std::string copy = text ? text : "";
  H5free_memory(text);
  return copy;
}

void send_attributes(const FieldPath& place, hid_t object) {
  for (const std::string& name : attributes_of(object)) {
    try_field(place.attribute(name), [&] {
      const Handle attribute(H5Aopen(object, name.c_str(), H5P_DEFAULT));
      send_values(place.attribute(name),
                  {attribute, true, shape_of(Handle(H5Aget_space(attribute)))},
                  Handle(H5Aget_type(attribute)));
    });
  }
}

std::vector<double> fills_of(hid_t dataset, hid_t type, hid_t creation) {
  std::vector<double> fills;
  if (H5Tget_class(type) != H5T_FLOAT && H5Tget_class(type) != H5T_INTEGER) return fills;
  const bool is_float32 = H5Tget_class(type) == H5T_FLOAT && H5Tget_size(type) <= sizeof(float);
  for (const char* name : {"_FillValue", "missing_value"}) {
    if (H5Aexists(dataset, name) <= 0) continue;
    const Handle attribute(H5Aopen(dataset, name, H5P_DEFAULT));
    add_fill(fills, text_of_attribute(attribute), is_float32);
    const uint64_t count = element_count(shape_of(Handle(H5Aget_space(attribute))));
    std::vector<double> values(count <= kMostFills ? count : 0);
    if (values.empty() || H5Aread(attribute, H5T_NATIVE_DOUBLE, values.data()) < 0) continue;
    for (const double value : values) add_fill(fills, value, is_float32);
  }
  // Zero is what HDF5 fills with anyway, and is an ordinary value.
  if (double own = 0; H5Pget_fill_value(creation, H5T_NATIVE_DOUBLE, &own) >= 0 && own != 0)
    add_fill(fills, own, is_float32);
  return fills;
}

bool lies_in_other_files(hid_t creation) {
  return H5Pget_layout(creation) == H5D_VIRTUAL || H5Pget_external_count(creation) > 0;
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

void send_dataset(const FieldPath& place, hid_t group, const std::string& name, Handle& dataset) {
  const Handle creation(H5Dget_create_plist(dataset));
  const H5D_layout_t layout = H5Pget_layout(creation);
  if (lies_in_other_files(creation))
    throw Unreadable("has its data in other files, which assay does not follow");
  require_filters(creation);
  const Handle type(H5Tcopy(Handle(H5Dget_type(dataset))));
  Hdf5Values values = {.shape = shape_of(Handle(H5Dget_space(dataset))),
                       .fills = fills_of(dataset, type, creation)};
  if (layout == H5D_CHUNKED) {
    std::vector<hsize_t> chunk(values.shape.size());
    checked(H5Pget_chunk(creation, static_cast<int>(chunk.size()), chunk.data()));
    const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
    constexpr size_t kSlots = 10'007;
    checked(H5Pset_chunk_cache(
        access, kSlots,
        cache_bytes_for(values.shape, {chunk.begin(), chunk.end()}, H5Tget_size(type)), 1));
    // The chunk cache is set by whoever opens a dataset first. So the dataset is closed, by putting
    // another handle in its place, and then opened with the cache.
    dataset = Handle(H5Gopen2(group, ".", H5P_DEFAULT));
    dataset = Handle(H5Dopen2(group, name.c_str(), access));
  } else if (const haddr_t offset = H5Dget_offset(dataset);
             offset != HADDR_UNDEF && H5Dget_storage_size(dataset) > 0) {
    values.offset = offset;
  }
  values.object = dataset;
  send_values(place, values, type);
}

void send_group(const FieldPath& place, hid_t group, Visited& visited, int depth);

void send_link(const FieldPath& place, hid_t group, const std::string& name, const H5L_info_t& link,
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

void send_group(const FieldPath& place, hid_t group, Visited& visited, int depth) {
  if (depth > kDeepest) throw Unreadable("has groups that are nested more than 100 levels deep");
  const auto [first, is_new] = visited.emplace(identity_of(group), "/" + place.name);
  if (!is_new) return send_text_field(place, "of a link to a group", first->second);
  const Links links = links_of(group);
  if (links.empty() && depth > 0)
    send_field({place.key, place.name + "/"}, {.type_note = "of an empty group", .shape = {0}});
  send_attributes(place, group);
  for (const auto& [name, link] : links)
    send_link(place.child(name), group, name, link, visited, depth);
}

// libnetcdf keeps its dimensions and its version in these, and does not show them.
bool is_netcdfs_own(const std::string& attribute) {
  static const std::set<std::string> kOwn = {
      "CLASS",         "NAME",        "DIMENSION_LIST",    "REFERENCE_LIST", "_Netcdf4Dimid",
      "_NCProperties", "_nc3_strict", "_ARRAY_DIMENSIONS", "_nczarr_attr",   "_Netcdf4Coordinates"};
  return kOwn.contains(attribute);
}

bool is_bare_dimension(hid_t dataset) {
  return H5Aexists(dataset, "NAME") > 0 &&
         text_of_attribute(Handle(H5Aopen(dataset, "NAME", H5P_DEFAULT)))
             .starts_with("This is a netCDF dimension but not a netCDF variable");
}

// libnetcdf passes in silence over whatever has a type that it lacks, such as h5py's complex
// numbers. This list lets assay notice. False if libnetcdf would follow a link or data to other
// files, which are not stored: the file is then read as HDF5.
bool list_netcdf_objects(const FieldPath& place, hid_t object, Visited& visited, int depth,
                         std::vector<FieldPath>& found) {
  const bool is_group = H5Iget_type(object) == H5I_GROUP;
  if (is_group && (depth > kDeepest || !visited.emplace(identity_of(object), "").second))
    return false;
  if (!is_group) {
    if (H5Iget_type(object) != H5I_DATASET || is_bare_dimension(object)) return true;
    if (lies_in_other_files(Handle(H5Dget_create_plist(object)))) return false;
    found.push_back(place);
  }
  for (const std::string& name : attributes_of(object)) {
    if (!is_netcdfs_own(name)) found.push_back(place.attribute(name));
  }
  for (const auto& [name, link] : is_group ? links_of(object) : Links()) {
    // A variable gets this prefix if a dimension has its name.
    constexpr std::string_view kPrefix = "_nc4_non_coord_";
    const FieldPath child =
        place.child(name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : name);
    if (link.type != H5L_TYPE_HARD ||
        !list_netcdf_objects(child, Handle(H5Oopen(object, name.c_str(), H5P_DEFAULT)), visited,
                             depth + 1, found))
      return false;
  }
  return true;
}

void announce_if_netcdf(hid_t root) {
  if (H5Aexists(root, "_NCProperties") <= 0 && H5Aexists(root, "_nc3_strict") <= 0) return;
  Visited visited;
  std::vector<FieldPath> objects;
  if (!list_netcdf_objects({}, root, visited, 0, objects)) return;
  for (const FieldPath& place : objects)
    send(Tag::kObject, FieldHeader{place.key, place.name}.encode());
  send(Tag::kIsNetcdf);
}

}  // namespace

void send_file(const char* path) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  try {
    const Handle file(H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT));
    const Handle root(H5Gopen2(file, "/", H5P_DEFAULT));
    announce_if_netcdf(root);
    Visited visited;
    send_group({}, root, visited, 0);
  } catch (const Unreadable& trouble) {
    throw std::runtime_error(std::string("it ") + trouble.what());
  }
}

}  // namespace assay::readers
