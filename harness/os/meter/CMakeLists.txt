# A new process starts with the peak memory of its parent, so this one must stay tiny.
add_executable(assay_meter main.cpp)
target_compile_options(assay_meter PRIVATE -fno-exceptions -fno-rtti -fno-sanitize=all)
target_link_options(assay_meter PRIVATE -fno-sanitize=all LINKER:--as-needed)
set_target_properties(assay_meter PROPERTIES OUTPUT_NAME meter
                                             RUNTIME_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
add_dependencies(assay assay_meter)
