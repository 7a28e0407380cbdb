# It is loaded into users' programs, so it needs nothing but libc and has no sanitizer.
add_library(assay_clock MODULE clock.cpp deadlines.cpp identity.cpp)
target_compile_options(assay_clock PRIVATE -fno-exceptions -fno-rtti -fno-sanitize=all
                                           -ftls-model=initial-exec)
target_link_options(assay_clock PRIVATE -fno-sanitize=all LINKER:--as-needed)
target_link_libraries(assay_clock PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(assay_clock PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
add_dependencies(assay assay_clock)
