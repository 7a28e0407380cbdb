# It starts once for every source of every probe, so it loads as few libraries as it can.
add_executable(assay_stand_in main.cpp steps.cpp ../compiler/command_line.cpp ../compiler/records.cpp)
target_link_libraries(assay_stand_in PRIVATE assay_os)
target_link_options(assay_stand_in PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
set_target_properties(assay_stand_in PROPERTIES OUTPUT_NAME assay-stand-in
                                                RUNTIME_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
add_dependencies(assay assay_stand_in)
