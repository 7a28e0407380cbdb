# What is installed, and the packages made of it. assay finds lib/assay from its own path, so the
# folders are fixed relative to each other and the tree can be moved.

include(CMakePackageConfigHelpers)
write_basic_package_version_file(assayConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)

# Made while installing, so that building the target `assay` is enough.
install(CODE "set(assay [[$<TARGET_FILE:assay>]])\nset(build [[${PROJECT_BINARY_DIR}]])")
install(CODE [[
  execute_process(COMMAND "${assay}" generate man "${build}/assay.1" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${assay}" generate bash "${build}/assay.bash" COMMAND_ERROR_IS_FATAL ANY)
]])

install(TARGETS assay DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/assay DESTINATION lib USE_SOURCE_PERMISSIONS)
install(FILES cmake/assayConfig.cmake ${PROJECT_BINARY_DIR}/assayConfigVersion.cmake
        DESTINATION lib/cmake/assay)
install(FILES ${PROJECT_BINARY_DIR}/assay.1 DESTINATION share/man/man1)
install(FILES ${PROJECT_BINARY_DIR}/assay.bash DESTINATION share/bash-completion/completions
        RENAME assay)
install(DIRECTORY schema DESTINATION share/assay)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/assay)
install(DIRECTORY docs DESTINATION share/doc/assay)

execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE libc ERROR_QUIET)
string(REGEX MATCH "[0-9.]+" libc_version "${libc}")

set(CPACK_GENERATOR TGZ)
find_program(DPKG dpkg)
if(DPKG)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME assay-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The assay project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "bash, libc6 (>= ${libc_version})")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libhdf5-103-1 | libhdf5-310, libnetcdf19 | libnetcdf22")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Checks that programs still compute the same result.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
if(NOT ASSAY_PORTABLE)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
