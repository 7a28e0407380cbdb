find_package(GTest REQUIRED)

# Tests are compiled unoptimized whatever the preset: they spend their time in the product.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC assay_model GTest::gmock)
target_compile_definitions(test_support PRIVATE
                           ASSAY_PROGRAM="$<TARGET_FILE:assay>"
                           ASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# assay_tests(FOLDER LABEL LIBRARY...) makes one program of the tests in a folder.
function(assay_tests folder label)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support ${ARGN} GTest::gmock_main)
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES LABELS ${label} TIMEOUT 900)
  if(label STREQUAL "end-to-end")
    add_dependencies(test_${folder} assay)
  endif()
endfunction()

foreach(folder base os model timing rules store execute judge report suggest audit kernel)
  assay_tests(${folder} unit assay_${folder})
endforeach()
assay_tests(compare unit assay_compare rapidcheck)
assay_tests(cli end-to-end util)
assay_tests(slurm end-to-end)
assay_tests(browser browser assay_report assay_os)
