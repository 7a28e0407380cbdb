#include "os/tree.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/glob.h"
#include "os/checksum.h"
#include "os/file_copy.h"
#include "os/files.h"
#include "os/interrupt.h"

namespace assay {
namespace {

class TreeCopier {
 public:
  TreeCopier(const fs::path& from, const fs::path& to, const CopyOptions& options)
      : from_(fs::canonical(from)), to_(to), options_(options) {}

  void copy() const {
    if (options_.only) {
      make_folders(to_);
      for (const std::string& path : *options_.only) copy_chosen(path);
    } else {
      copy_folder("");
    }
    for (const std::string& link : options_.link) {
      std::error_code below_another_link;
      if (is_below_link(link)) continue;
      fs::create_directories((to_ / link).parent_path(), below_another_link);
      fs::create_symlink(
          options_.link_targets.contains(link) ? options_.link_targets.at(link) : from_ / link,
          to_ / link, below_another_link);
    }
  }

 private:
  bool is_below_link(const fs::path& relative) const {
    return std::ranges::any_of(options_.link, [&](const std::string& link) {
      return relative != link && is_inside(relative, link);
    });
  }

  void copy_chosen(const fs::path& relative) const {
    if (is_below_link(relative) || std::ranges::count(options_.link, relative.string()) > 0) return;
    if (relative.has_parent_path()) make_folders(to_ / relative.parent_path());
    if (fs::is_directory(from_ / relative) && fs::is_symlink(from_ / relative))
      return copy_folder(relative);
    copy_entry(relative);
  }

  void copy_folder(const fs::path& relative) const {
    make_folders(to_ / relative);
    for (const std::string& name : list_folder(from_ / relative)) copy_entry(relative / name);
  }

  void copy_entry(const fs::path& relative) const {
    throw_if_interrupted();
    const fs::path original = from_ / relative;
    if (std::ranges::count(options_.link, relative.string()) > 0) return;
    if (relative.filename() == ".git" || std::ranges::count(options_.leave_out, original) > 0)
      return;
    const bool is_graft = options_.grafts && options_.grafts->contains(original);
    const fs::file_status status = is_graft ? fs::status(original) : fs::symlink_status(original);
    // Two of the chosen paths may overlap.
    if (options_.only && !fs::is_directory(status) &&
        fs::exists(fs::symlink_status(to_ / relative)))
      return;
    if (fs::is_symlink(status)) return copy_link(relative);
    if (fs::is_directory(status)) return copy_folder(relative);
    if (fs::is_regular_file(status)) copy_regular(relative);
  }

  void copy_link(const fs::path& relative) const {
    const fs::path original = from_ / relative;
    std::error_code loops;
    const fs::path target =
        fs::weakly_canonical(original.parent_path() / fs::read_symlink(original), loops);
    if (loops) return;
    if (options_.only && fs::is_regular_file(target)) return copy_regular(relative);
    if (is_inside(target, from_)) {
      return fs::create_symlink(target.lexically_relative(original.parent_path()), to_ / relative);
    }
    const auto linked_below = [&](const std::string& link) { return is_inside(link, relative); };
    if (fs::is_regular_file(target)) return copy_regular(relative);
    if (std::ranges::any_of(options_.link, linked_below)) return copy_folder(relative);
    fs::create_symlink(target, to_ / relative);
  }

  void copy_regular(const fs::path& relative) const {
    copy_file_with_times(from_ / relative, to_ / relative, options_.time);
  }

  fs::path from_;
  const fs::path& to_;
  const CopyOptions& options_;
};

struct GlobWalk {
  const fs::path& root;
  FolderLinks links;
  std::set<std::string> found;
  std::set<std::pair<fs::path, size_t>> followed;  // with the parts that were left, against loops

  bool follows(const fs::path& link, size_t parts_left, bool in_any_depth) {
    if (links != FolderLinks::kFollowInside) return links == FolderLinks::kFollow && !in_any_depth;
    std::error_code broken;
    const fs::path target = fs::canonical(link, broken);
    return !broken && is_inside(target, root) && followed.emplace(target, parts_left).second;
  }

  // What cannot be looked at is an Error, since it may hold a match.
  void match(const fs::path& reached, std::span<const std::string> parts,
             bool in_any_depth = false) {
    std::error_code error;
    const fs::path path = root / reached;
    fs::file_status status = fs::symlink_status(path, error);
    if (error && status.type() != fs::file_type::not_found)
      fail("cannot read {}: {}", path.string(), error.message());
    if (parts.empty() && fs::exists(status)) found.insert(reached.string());
    if (fs::is_symlink(status) && follows(path, parts.size(), in_any_depth))
      status = fs::status(path, error);
    if (parts.empty() || !fs::is_directory(status)) return;

    const std::string& part = parts.front();
    if (!is_glob(part)) return match(reached / part, parts.subspan(1));
    if (part == "**") match(reached, parts.subspan(1));
    for (const std::string& name : list_folder(path)) {
      if (!path_matches(part, name)) continue;
      if (part == "**") match(reached / name, parts, true);
      if (part != "**" || parts.size() == 1) match(reached / name, parts.subspan(1));
    }
  }
};

}  // namespace

void copy_tree(const fs::path& from, const fs::path& to, const CopyOptions& options) {
  TreeCopier(from, to, options).copy();
}

std::string tree_checksum(const fs::path& root, const std::vector<std::string>& leave_out) {
  Checksum checksum;
  for (const std::string& name : list_tree(root)) {
    if (std::ranges::count(leave_out, name.substr(0, name.find('/'))) > 0) continue;
    checksum.add_field(name);
    if (!fs::is_regular_file(fs::symlink_status(root / name))) continue;
    FileSource source(root / name);
    checksum.add_field(std::to_string(checksum.add(source)));
  }
  return checksum.hex();
}

std::vector<std::string> find_matches(const fs::path& root, const std::string& pattern,
                                      FolderLinks links) {
  std::vector<std::string> parts;
  for (const fs::path& part : fs::path(pattern).lexically_normal()) parts.push_back(part.string());
  GlobWalk walk = {root, links};
  walk.match("", parts);
  walk.found.erase("");
  return {walk.found.begin(), walk.found.end()};
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace assay
