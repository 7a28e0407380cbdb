#include "inject/cupti/library.h"

#include <dlfcn.h>

#include <cstdlib>
#include <sstream>
#include <vector>

namespace assay::cupti {
namespace {

std::vector<std::string> library_paths() {
  if (const char* chosen = std::getenv("ASSAY_CUPTI")) return {chosen};
  std::vector<std::string> roots;
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
    if (const char* root = std::getenv(variable)) roots.emplace_back(root);
  }
  const char* path = std::getenv("PATH");
  std::istringstream folders(path ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) roots.push_back(folder + "/..");
  roots.emplace_back("/usr/local/cuda");

  // The version that we were built for comes first; the record fields we read are the same in all.
  std::vector<std::string> paths;
  for (const int major : {CUDA_VERSION / 1000, 13, 12}) {
    const std::string name = "libcupti.so." + std::to_string(major);
    paths.push_back(name);
    for (const std::string& root : roots) {
      for (const char* folder : {"/lib64/", "/lib/", "/extras/CUPTI/lib64/"}) {
        paths.push_back(root + folder + name);
      }
    }
  }
  return paths;
}

std::optional<CuptiFunctions> load_library() {
  void* handle = nullptr;
  for (const std::string& path : library_paths()) {
    handle = dlopen(path.c_str(), RTLD_NOW);
    if (handle) break;
  }
  if (!handle) return std::nullopt;
  CuptiFunctions loaded = {};
#define ASSAY_BIND_CUPTI(member, function)                                             \
  loaded.member = reinterpret_cast<decltype(loaded.member)>(dlsym(handle, #function)); \
  if (!loaded.member) return std::nullopt;
  ASSAY_CUPTI_FUNCTIONS(ASSAY_BIND_CUPTI)
#undef ASSAY_BIND_CUPTI
  return loaded;
}

}  // namespace

const CuptiFunctions* library() {
  static const std::optional<CuptiFunctions> kLibrary = load_library();
  return kLibrary ? &*kLibrary : nullptr;
}

std::optional<std::string> problem_of(CUptiResult result) {
  if (result == CUPTI_SUCCESS) return std::nullopt;
  const char* name = nullptr;
  library()->result_string(result, &name);
  return std::string("CUPTI answered ") + (name ? name : std::to_string(result));
}

void* driver_symbol(const char* name) {
  static void* const kDriver = dlopen("libcuda.so.1", RTLD_NOW);
  return kDriver ? dlsym(kDriver, name) : nullptr;
}

}  // namespace assay::cupti
