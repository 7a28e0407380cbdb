#include "diff/build_code.h"

#include <sys/stat.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "diff/tool.h"
#include "os/compiled_files.h"
#include "os/files.h"

namespace assay::diff {
namespace {

constexpr uint64_t kMostTextKept = 100'000'000;
constexpr std::string_view kBitcodeStart = "BC\xc0\xde";

struct MadeFiles {
  std::vector<std::string> programs;  // and shared libraries
  std::vector<std::string> objects;   // and files of LLVM bitcode
};

// Goes by the first bytes of each file, and leaves out what came with the source.
MadeFiles files_made_in(const fs::path& folder) {
  constexpr size_t kHeaderBytes = 20;
  MadeFiles made;
  const TreeState state(folder);
  for (const TreeEntry& entry : state.entries()) {
    if (!S_ISREG(entry.mode) || entry.size < kHeaderBytes || has_compiled_file_time(entry))
      continue;
    std::string start(kHeaderBytes, '\0');
    FileSource(folder / entry.name).read_at(0, start);
    const auto kind = kind_of_elf(start);
    if (kind == Image::Kind::kObject || start.starts_with(kBitcodeStart)) {
      made.objects.push_back(entry.name);
    } else if (kind && !is_in_build_system_folder(entry.name)) {
      made.programs.push_back(entry.name);
    }
  }
  return made;
}

// Whether an object holds only the compiler's own code, as under -flto.
bool lacks_machine_code(std::string_view object) {
  using namespace std::string_view_literals;
  return object.starts_with(kBitcodeStart) || contains(object, "\0__gnu_lto_slim\0"sv);
}

Image image_of(const std::string& name, std::string bytes) {
  try {
    return read_image(std::move(bytes));
  } catch (const Error& error) {
    fail("cannot read {}: {}", name, error.what());
  }
}

// Leaves out `main`, since each program has one of its own.
std::set<std::string> global_names(const Image& image) {
  std::set<std::string> names;
  for (const Symbol& symbol : image.symbols) {
    if (symbol.file.empty() && symbol.name != "main") names.insert(symbol.name);
  }
  return names;
}

// `linked` holds the global names of all the programs.
bool is_in_no_program(const Image& object, const std::set<std::string>& linked) {
  const std::set<std::string> own = global_names(object);
  return !own.empty() &&
         std::ranges::none_of(own, [&](const std::string& name) { return linked.contains(name); });
}

}  // namespace

BuildCode::BuildCode(fs::path folder, std::string own_path, bool is_compared_again)
    : folder_(std::move(folder)),
      own_path_(std::move(own_path)),
      room_(is_compared_again ? kMostTextKept : 0) {
  const MadeFiles made = files_made_in(folder_);
  names_ = made.programs;
  if (made.objects.empty()) return;
  // The programs' images are not kept, since a build may have hundreds of large ones.
  std::set<std::string> linked;
  for (const std::string& name : made.programs)
    linked.merge(global_names(image_of(name, bytes_of(name))));
  for (const std::string& name : made.objects) {
    std::string bytes = bytes_of(name);
    if (lacks_machine_code(bytes)) {
      if (!made.programs.empty()) continue;
      fail("{} has no machine code, since it is meant for link-time optimization", name);
    }
    Image image = image_of(name, std::move(bytes));
    if (!made.programs.empty() && !is_in_no_program(image, linked)) continue;
    names_.push_back(name);
    objects_.emplace(name, std::move(image));
  }
}

std::string BuildCode::bytes_of(const std::string& name) const {
  return replace_all(read_file(folder_ / name, kLargestProgram), own_path_,
                     std::string(own_path_.size(), '/'));
}

std::shared_ptr<const CodeFile> BuildCode::read(const std::string& name) {
  if (const auto kept = kept_.find(name); kept != kept_.end()) return kept->second;
  auto file = std::make_shared<CodeFile>();
  auto object = objects_.extract(name);
  try {
    file->image = object ? std::move(object.mapped()) : read_image(bytes_of(name));
    file->code = disassemble(file->image, folder_ / name);
  } catch (const Error& error) {
    fail("cannot read {}: {}", name, error.what());
  }
  if (const uint64_t size = file->code.text->size(); size < room_) {
    room_ -= size;
    kept_.emplace(name, file);
  }
  return file;
}

}  // namespace assay::diff
