find_package(GTest REQUIRED)
include(GoogleTest)

# Tests are compiled unoptimized whatever the preset: they spend their time in the product.
add_compile_options(-O0)

assay_precompiled(test_precompiled <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(test_precompiled PRIVATE GTest::gmock)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC assay_model GTest::gmock)
target_compile_definitions(test_support PRIVATE
                           ASSAY_PROGRAM="$<TARGET_FILE:assay>"
                           ASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_custom_target(unit_tests)

# Each folder that holds a *_test.cpp becomes the program test_FOLDER, and each of its tests the
# CTest test FOLDER.Suite.Name. A folder named like one of harness/ holds that one's unit tests.
# cli/ and the others run the built assay.
file(GLOB_RECURSE folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders data)
foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/programs/") # which the tests compile as a user would
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support GTest::gmock_main)
  target_precompile_headers(test_${folder} REUSE_FROM test_precompiled)
  if(TARGET assay_${folder} AND NOT folder STREQUAL "cli")
    set(label unit)
    target_link_libraries(test_${folder} PRIVATE assay_${folder})
    add_dependencies(unit_tests test_${folder})
  elseif(folder STREQUAL "browser")
    set(label browser)
  else()
    set(label end-to-end)
    add_dependencies(test_${folder} assay)
  endif()
  gtest_discover_tests(test_${folder} TEST_PREFIX ${folder}. NO_PRETTY_VALUES
                       DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${label} TIMEOUT 600)
endforeach()

add_dependencies(test_browser assay)
target_link_libraries(test_browser PRIVATE assay_report assay_os)
target_link_libraries(test_baseline PRIVATE assay_run) # which makes the stored runs
target_link_libraries(test_lab PRIVATE assay_audit assay_bisect assay_reproduce)
target_link_libraries(test_cli PRIVATE util)
target_link_libraries(test_compare PRIVATE rapidcheck)

# The manual. The system's Python comes first, since scripts/install-packages gives it torch.
find_program(ASSAY_MANUAL_PYTHON python3 HINTS /usr/bin REQUIRED)
function(add_manual_test name)
  add_test(NAME docs.${name}
           COMMAND ${ASSAY_MANUAL_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/docs/check_manual.py
                   $<TARGET_FILE:assay> ${ARGN})
  set_tests_properties(docs.${name} PROPERTIES LABELS end-to-end TIMEOUT 600)
endfunction()

add_manual_test(reference reference)
add_manual_test(links links)
file(GLOB guides CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/guides/*.md)
foreach(guide IN LISTS guides)
  get_filename_component(name ${guide} NAME_WE)
  add_manual_test(guide.${name} guide ${guide})
endforeach()
