# assay_folder(FOLDER [HOT] [USES folder...] [LIBRARIES library...]) makes the folder's sources a
# target. A HOT folder has loops over the bytes of outputs. The others mostly wait for commands, so
# an optimized build gives them -O1, which compiles in two thirds of the time.
# A folder may include only from itself and from those that it USES; scripts/check-layers reads
# that from here.
function(assay_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  # These are programs of their own.
  list(FILTER sources EXCLUDE REGEX "/harness/(bisect/wrapper|cli/main|kernel/worker|os/meter|os/watchdog)/")
  add_library(assay_${folder} STATIC ${sources})
  target_include_directories(assay_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM arg_USES PREPEND assay_)
  target_link_libraries(assay_${folder} PUBLIC ${arg_USES} ${arg_LIBRARIES})
  if(NOT arg_HOT AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
    target_compile_options(assay_${folder} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  target_precompile_headers(assay_${folder} REUSE_FROM assay_precompiled)
endfunction()

assay_precompiled(assay_precompiled)

assay_folder(base HOT LIBRARIES dep::fmt dep::json dep::yaml Threads::Threads)
assay_folder(os HOT USES base
                LIBRARIES dep::elf dep::lz4 dep::md dep::xxhash dep::zstd ${CMAKE_DL_LIBS})
assay_folder(model USES base)
include(${PROJECT_SOURCE_DIR}/cmake/FieldLibraries.cmake)
assay_folder(compare HOT USES base model readers
                     LIBRARIES dep::boost dep::dtl dep::fast_float dep::re2 dep::xxhash)
assay_folder(timing USES base model compare)
assay_folder(rules USES base os model compare)
assay_folder(store USES base os model compare rules LIBRARIES dep::sqlite)
assay_folder(execute USES base os model compare rules store)
assay_folder(judge USES base os model compare timing rules store execute)
assay_folder(lab USES base os model timing rules store execute judge)
assay_folder(report USES base model LIBRARIES dep::pugixml)

assay_folder(suggest USES base os model compare rules store execute judge lab)
assay_folder(audit USES base os model compare rules store execute judge lab report suggest)
assay_folder(bisect USES base os model compare timing rules store execute judge lab report
             LIBRARIES dep::dtl)
assay_folder(reproduce USES base os model rules store execute judge lab)
assay_folder(diff USES base os model execute lab report LIBRARIES dep::dtl dep::elf)
assay_folder(pin USES base os model rules store)
assay_folder(run USES base os model timing rules store execute judge lab suggest)
assay_folder(fuzz USES base os model rules execute judge lab bisect run)
assay_folder(baseline USES base os model compare rules store execute judge report)
assay_folder(kernel HOT USES base os model timing rules report inject LIBRARIES dep::dlpack)
assay_folder(setup USES base os model rules store execute judge baseline kernel)
assay_folder(cli USES base os model rules store execute judge lab report
                      suggest audit bisect reproduce diff pin run fuzz baseline kernel setup
                 LIBRARIES dep::cli11)

set_source_files_properties(base/version.cpp PROPERTIES
                            COMPILE_DEFINITIONS ASSAY_VERSION="${PROJECT_VERSION}")
set_source_files_properties(base/fmt.cpp base/version.cpp PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
assay_embed(assay_report report/html/report.css kReportCss)
assay_embed(assay_report report/html/report.js kReportJs)

add_executable(assay cli/main/main.cpp)
target_link_libraries(assay PRIVATE assay_cli)
set_target_properties(assay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# What assay needs beside itself at run time. Installed, this folder is lib/assay.
set(ASSAY_SUPPORT_DIR ${PROJECT_BINARY_DIR}/lib/assay)
add_subdirectory(inject)
add_subdirectory(inject/rounding)
add_subdirectory(inject/clock)
add_subdirectory(inject/launches)
add_subdirectory(bisect/wrapper)
add_subdirectory(kernel/worker)
add_subdirectory(os/meter)
add_subdirectory(os/watchdog)
