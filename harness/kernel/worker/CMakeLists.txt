# The kernel worker links no folder of harness/. Whatever the preset it is optimized, since it takes the times,
# and has no sanitizer, which would take a solution's faults for its own.
file(GLOB worker_sources CONFIGURE_DEPENDS *.cpp cuda/*.cpp)
list(FILTER worker_sources EXCLUDE REGEX "/(main|last_cuda_error).cpp$")
if(TARGET dep::cupti)
  list(FILTER worker_sources EXCLUDE REGEX "/no_gpu.cpp$")
  list(APPEND worker_sources ../../inject/cupti/launches.cpp ../../inject/cupti/library.cpp
                             ../../inject/cupti/recorder.cpp)
else()
  list(FILTER worker_sources EXCLUDE REGEX "/worker/cuda/[^/]*$")
endif()
add_library(assay_worker_code OBJECT ${worker_sources})
target_include_directories(assay_worker_code PUBLIC ../.. include)
target_link_libraries(assay_worker_code PUBLIC dep::dlpack $<TARGET_NAME_IF_EXISTS:dep::cupti>
                                               Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(assay_worker_code PUBLIC -O2 -fno-sanitize=all)
target_link_options(assay_worker_code PUBLIC -fno-sanitize=all LINKER:-z,relro,-z,now)
set_target_properties(assay_worker_code PROPERTIES POSITION_INDEPENDENT_CODE ON
                                                   CXX_VISIBILITY_PRESET hidden)

add_executable(assay_worker main.cpp)
target_link_libraries(assay_worker PRIVATE assay_worker_code)
set_target_properties(assay_worker PROPERTIES OUTPUT_NAME assay-worker
                                              RUNTIME_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})

# The same for Python to load. A conda environment's C++ library may be older than ours.
add_library(assay_worker_bridge MODULE python/bridge.cpp)
target_link_libraries(assay_worker_bridge PRIVATE assay_worker_code)
target_link_options(assay_worker_bridge PRIVATE -static-libstdc++ -static-libgcc
                    LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
set_target_properties(assay_worker_bridge PROPERTIES OUTPUT_NAME assay_worker
                      CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
add_dependencies(assay assay_worker assay_worker_bridge)

file(GLOB python_modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} python/*.py)
foreach(module ${python_modules})
  configure_file(${module} ${ASSAY_SUPPORT_DIR}/${module} COPYONLY)
endforeach()

# What solutions are compiled with, on hosts that may have no DLPack.
configure_file(include/assay/kernel.h ${ASSAY_SUPPORT_DIR}/include/assay/kernel.h COPYONLY)
configure_file(${dlpack_INCLUDE_DIR}/dlpack/dlpack.h ${ASSAY_SUPPORT_DIR}/include/dlpack/dlpack.h
               COPYONLY)
configure_file(last_cuda_error.cpp ${ASSAY_SUPPORT_DIR}/last_cuda_error.cpp COPYONLY)
