cmake_minimum_required(VERSION 3.22)
project(assay VERSION 0.3.0 LANGUAGES C CXX
        DESCRIPTION "Golden-output regression harness for compilers and GPU kernels")

option(ASSAY_FUZZ "Build the libFuzzer targets; needs clang and ASSAY_TESTS" OFF)
option(ASSAY_PORTABLE "Link every library but libc statically, for hosts that lack them" OFF)
option(ASSAY_TESTS "Build the tests" OFF)
option(ASSAY_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # With a base directory, a second checkout reuses what the first compiled. Without the sloppiness,
  # ccache would pass over all that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${ASSAY_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports these inside std::string and std::optional, in correct code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Precompiled.cmake)
add_subdirectory(harness)
include(cmake/Sanitizers.cmake)
include(cmake/Packaging.cmake)

if(ASSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tests/fuzz)
endif()
