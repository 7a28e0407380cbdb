file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)

if(NOT ASSAY_FUZZ)
  # Never built: it puts the files in compile_commands.json, for editors and clang-tidy.
  add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL entry.cpp ${targets})
  set_target_properties(fuzz_sources PROPERTIES UNITY_BUILD OFF)
  target_include_directories(fuzz_sources PRIVATE ..)
  target_link_libraries(fuzz_sources PRIVATE assay_judge assay_kernel)
  return()
endif()

add_library(fuzz_entry OBJECT entry.cpp)
target_include_directories(fuzz_entry PUBLIC ..)
target_link_libraries(fuzz_entry PUBLIC assay_judge assay_kernel)
target_link_options(fuzz_entry PUBLIC -fsanitize=fuzzer)

foreach(source ${targets})
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_entry)
endforeach()
target_sources(fuzz_numbers PRIVATE ../compare/slow_numbers.cpp)
# Tracing the exact fractions would take most of the time, and guide the fuzzer to nothing.
set_source_files_properties(../compare/slow_numbers.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
