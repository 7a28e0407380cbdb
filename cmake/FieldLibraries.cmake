# The programs that read HDF5 and NetCDF for assay. Each is built if its library is found, and is
# the only thing that links it, so assay itself builds and runs without them.

add_library(assay_readers INTERFACE)

pkg_search_module(HDF5_C QUIET IMPORTED_TARGET hdf5-serial hdf5)
pkg_search_module(NETCDF_C QUIET IMPORTED_TARGET netcdf)

# assay_reader(FORMAT PREFIX DEBIAN_PACKAGE SOURCE...)
function(assay_reader format prefix package)
  if(NOT ${prefix}_FOUND)
    message(STATUS "No ${package}: this build will not be able to read ${format} files")
    return()
  endif()
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/harness/readers/)
  add_executable(assay_${format} ${PROJECT_SOURCE_DIR}/harness/readers/sender.cpp ${ARGN})
  target_include_directories(assay_${format} PRIVATE ${PROJECT_SOURCE_DIR}/harness)
  target_link_libraries(assay_${format} PRIVATE PkgConfig::${prefix})
  # A sanitizer would reserve more memory than the program allows itself.
  target_compile_options(assay_${format} PRIVATE -fno-sanitize=all)
  target_link_options(assay_${format} PRIVATE -fno-sanitize=all)
  set_target_properties(assay_${format} PROPERTIES
                        OUTPUT_NAME assay-${format}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/assay)
  # `assay` is declared further on.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL add_dependencies assay assay_${format})")
endfunction()

assay_reader(hdf5 HDF5_C libhdf5-dev hdf5.cpp hdf5_values.cpp)
assay_reader(netcdf NETCDF_C libnetcdf-dev netcdf.cpp)
