// Prints the model of the GPU that CUDA numbers 0 in this environment. It fails if there is none.
#include <dlfcn.h>

#include <array>
#include <cstdio>

int main() {
  void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver) return 1;
  const auto init = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
  const auto name_of = reinterpret_cast<int (*)(char*, int, int)>(dlsym(driver, "cuDeviceGetName"));
  std::array<char, 256> name = {};
  if (!init || !name_of || init(0) != 0 || name_of(name.data(), name.size(), 0) != 0) return 1;
  std::puts(name.data());
}
