# It starts once for every source of every probe, so it loads as few libraries as it can.
add_executable(assay_compiler_wrapper main.cpp split_call.cpp ../compiler/command_line.cpp
                                      ../compiler/records.cpp)
target_link_libraries(assay_compiler_wrapper PRIVATE assay_os)
target_link_options(assay_compiler_wrapper PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
set_target_properties(assay_compiler_wrapper PROPERTIES OUTPUT_NAME assay-compiler-wrapper
                                                        RUNTIME_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
add_dependencies(assay assay_compiler_wrapper)
