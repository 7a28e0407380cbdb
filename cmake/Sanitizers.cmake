# What a build with -fsanitize needs beyond its flags.

if(NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "-fsanitize=")
  return()
endif()

# These are loaded into users' programs, which have no sanitizer's runtime.
get_directory_property(injected DIRECTORY harness/inject BUILDSYSTEM_TARGETS)
foreach(target IN LISTS injected)
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "INTERFACE_LIBRARY|UTILITY")
    target_compile_options(${target} PRIVATE -fno-sanitize=all)
    target_link_options(${target} PRIVATE -fno-sanitize=all)
  endif()
endforeach()

# A test may expect assay to fail, or ignore its status, so reports go to files that
# scripts/test-sanitized looks for. ASAN_OPTIONS would also reach the programs that assay runs.
file(CONFIGURE OUTPUT sanitizer_options.cpp CONTENT [[
#define OPTIONS "exitcode=99:log_path='@PROJECT_BINARY_DIR@/sanitizer-report'"
extern "C" const char* __asan_default_options() { return OPTIONS; }
extern "C" const char* __tsan_default_options() { return OPTIONS; }
extern "C" const char* __ubsan_default_options() { return OPTIONS; }
]] @ONLY)
target_sources(assay PRIVATE ${PROJECT_BINARY_DIR}/sanitizer_options.cpp)
