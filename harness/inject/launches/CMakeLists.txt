# For `assay bisect --by launch`. It is linked like the injector in ../cupti, for the same reasons.
if(TARGET assay_cupti)
  add_library(assay_launches MODULE device_memory.cpp tracer.cpp)
  target_link_libraries(assay_launches PRIVATE assay_cupti)
  target_link_options(assay_launches PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
  set_target_properties(assay_launches PROPERTIES CXX_VISIBILITY_PRESET hidden
                                                  LIBRARY_OUTPUT_DIRECTORY ${ASSAY_SUPPORT_DIR})
  assay_embed(assay_launches hash.ptx kHashPtx)
  add_dependencies(assay assay_launches)
endif()
