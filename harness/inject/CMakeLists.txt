# The parts of this layer that run inside other processes. They go into the support folder.

if(TARGET dep::cupti)
  add_library(assay_cupti STATIC cupti/recorder.cpp)
  target_include_directories(assay_cupti PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
  target_link_libraries(assay_cupti PUBLIC dep::cupti)
  set_target_properties(assay_cupti PROPERTIES POSITION_INDEPENDENT_CODE ON
                                               CXX_VISIBILITY_PRESET hidden)

  # It is loaded into the user's program, whose C++ library may be older than ours, and must stay
  # loaded until its exit handler has run.
  add_library(assay_injector MODULE injector/injector.cpp)
  target_link_libraries(assay_injector PRIVATE assay_cupti)
  target_link_options(assay_injector PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
  set_target_properties(assay_injector PROPERTIES CXX_VISIBILITY_PRESET hidden
                                                  LIBRARY_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
  add_dependencies(assay assay_injector)
endif()

# The kernel worker links no layer. Whatever the preset it is optimized, since it takes the times,
# and has no sanitizer, which would take a solution's faults for its own.
file(GLOB worker_sources CONFIGURE_DEPENDS worker/*.cpp worker/cuda/*.cpp)
list(FILTER worker_sources EXCLUDE REGEX "/last_cuda_error.cpp$")
if(TARGET dep::cupti)
  list(FILTER worker_sources EXCLUDE REGEX "/no_gpu.cpp$")
  list(APPEND worker_sources cupti/recorder.cpp)
else()
  list(FILTER worker_sources EXCLUDE REGEX "/worker/cuda/[^/]*$")
endif()
add_executable(assay_worker ${worker_sources})
target_include_directories(assay_worker PRIVATE .. worker/include)
target_link_libraries(assay_worker PRIVATE dep::dlpack $<TARGET_NAME_IF_EXISTS:dep::cupti>
                                           Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(assay_worker PRIVATE -O2 -fno-sanitize=all)
target_link_options(assay_worker PRIVATE -fno-sanitize=all LINKER:-z,relro,-z,now)
set_target_properties(assay_worker PROPERTIES OUTPUT_NAME assay-worker
                                              RUNTIME_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
add_dependencies(assay assay_worker)

# What solutions are compiled with, on hosts that may have no DLPack.
configure_file(worker/include/assay/kernel.h ${ASSAY_SUPPORT_DIR}/include/assay/kernel.h COPYONLY)
configure_file(${dlpack_INCLUDE_DIR}/dlpack/dlpack.h ${ASSAY_SUPPORT_DIR}/include/dlpack/dlpack.h
               COPYONLY)
configure_file(worker/last_cuda_error.cpp ${ASSAY_SUPPORT_DIR}/last_cuda_error.cpp COPYONLY)
