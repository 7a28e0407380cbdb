add_executable(assay_watchdog main.cpp)
target_link_libraries(assay_watchdog PRIVATE assay_os)
target_link_options(assay_watchdog PRIVATE LINKER:--as-needed)
# Without "assay" in its name, so that `pkill -9 assay` spares it.
set_target_properties(assay_watchdog PROPERTIES OUTPUT_NAME watchdog
                                                RUNTIME_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
add_dependencies(assay assay_watchdog)
