# assay_layer(FOLDER [LIBRARY...]) makes the folder's sources a target that links the layer before
# it. The order of the calls below is therefore the one direction in which includes may point;
# scripts/check-layers reads it from here.
function(assay_layer folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/kernel/*.cpp)
  add_library(assay_${folder} STATIC ${sources})
  target_include_directories(assay_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(assay_${folder} PUBLIC ${previous_layer} ${ARGN})
  set(previous_layer assay_${folder} PARENT_SCOPE)
endfunction()

assay_layer(model dep::fmt dep::dlpack Threads::Threads)
assay_layer(normalize dep::re2)
assay_layer(compare dep::boost dep::dtl dep::fast_float)
assay_layer(stats)
assay_layer(classify)
assay_layer(formats dep::json dep::yaml)
assay_layer(report dep::pugixml)
assay_layer(os dep::xxhash dep::zstd)
assay_layer(gpu)
assay_layer(store dep::sqlite ${CMAKE_DL_LIBS})
assay_layer(workflow)
assay_layer(cli dep::cli11)

target_compile_definitions(assay_model PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
assay_embed(assay_report report/assets/report.css kReportCss)
assay_embed(assay_report report/assets/report.js kReportJs)

add_executable(assay cli/main/main.cpp)
target_link_libraries(assay PRIVATE assay_cli)
set_target_properties(assay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# What assay needs beside itself at run time. Installed, this folder is lib/assay.
set(ASSAY_SUPPORT_DIR ${PROJECT_BINARY_DIR}/lib/assay)
add_subdirectory(gpu)
