# It is loaded into users' programs, so it has no sanitizer and needs no C++ library.
add_library(assay_rounding MODULE rounding.cpp)
target_compile_options(assay_rounding PRIVATE -O2 -fno-sanitize=all -fno-exceptions -fno-builtin)
target_link_options(assay_rounding PRIVATE -fno-sanitize=all LINKER:--as-needed)
target_link_libraries(assay_rounding PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(assay_rounding PROPERTIES CXX_VISIBILITY_PRESET hidden
                                                LIBRARY_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
add_dependencies(assay assay_rounding)
