# assay_precompiled(NAME [HEADER...]) compiles the headers that nearly every source reads, and
# those given, for the targets that REUSE_FROM it. `scripts/check-sources alone` does without, and
# so finds a source that forgets an include.
function(assay_precompiled name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE dep::fmt Threads::Threads)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <chrono> <cmath> <condition_variable> <filesystem> <functional>
    <list> <map> <memory> <mutex> <optional> <set> <span> <string> <variant> <vector>
    <fmt/format.h> ${ARGN})
endfunction()

# Otherwise clang refuses one that ccache kept from another checkout.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# GCC collects its garbage so often that this takes a tenth of its time. It saves little memory.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1000000>")
