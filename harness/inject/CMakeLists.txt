# The libraries that are loaded into users' programs. README.md says what each is for.

add_library(assay_inject INTERFACE)

# A program of its own, so that assay can ask under a variant's environment.
add_executable(assay_gpu_name cupti/gpu_name.cpp)
target_link_libraries(assay_gpu_name PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(assay_gpu_name PROPERTIES OUTPUT_NAME assay-gpu-name
                                                RUNTIME_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
add_dependencies(assay assay_gpu_name)

if(TARGET dep::cupti)
  add_library(assay_cupti STATIC cupti/copies.cpp cupti/launches.cpp cupti/library.cpp
                                 cupti/recorder.cpp)
  target_include_directories(assay_cupti PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
  target_link_libraries(assay_cupti PUBLIC dep::cupti Threads::Threads)
  set_target_properties(assay_cupti PROPERTIES POSITION_INDEPENDENT_CODE ON
                                               CXX_VISIBILITY_PRESET hidden)

  # It is loaded into the user's program, whose C++ library may be older than ours, and must stay
  # loaded until its exit handler has run.
  add_library(assay_injector MODULE cupti/injector.cpp cupti/sass.cpp)
  target_link_libraries(assay_injector PRIVATE assay_cupti)
  target_link_options(assay_injector PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
  set_target_properties(assay_injector PROPERTIES CXX_VISIBILITY_PRESET hidden
                                                  LIBRARY_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
  add_dependencies(assay assay_injector)
endif()
