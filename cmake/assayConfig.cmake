# find_package(assay) gives:
#
#   assay_add_tests([PROJECT dir] [PREFIX prefix] [ARGS argument...])
#
# It registers each benchmark of an assay project (by default the current source folder) as the
# CTest test PREFIX + NAME (by default "assay.NAME"). ARGS go to `assay run`, but
# --max-slowdown only for the benchmarks that are timed, since it would fail the others.

find_program(ASSAY_PROGRAM assay HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../bin REQUIRED)

cmake_policy(SET CMP0110 NEW) # a test's name may hold blanks

# assay_list_names(VARIABLE PROJECT [FLAG...])
function(assay_list_names variable project)
  execute_process(COMMAND "${ASSAY_PROGRAM}" -C "${project}" list --names ${ARGN}
                  OUTPUT_VARIABLE names ERROR_VARIABLE error RESULT_VARIABLE status
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${error}")
  endif()
  # A case is named after a file, so its name may hold what a CMake list gives a meaning to.
  string(ASCII 1 mark)
  string(REPLACE ";" "${mark}s" names "${names}")
  string(REPLACE "[" "${mark}o" names "${names}")
  string(REPLACE "]" "${mark}c" names "${names}")
  string(REPLACE "\n" ";" names "${names}")
  set(${variable} "${names}" PARENT_SCOPE)
endfunction()

function(assay_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "PROJECT;PREFIX" "ARGS")
  if(NOT DEFINED arg_PREFIX)
    set(arg_PREFIX assay.)
  endif()
  get_filename_component(project "${arg_PROJECT}" ABSOLUTE)
  if(NOT arg_PROJECT)
    set(project ${CMAKE_CURRENT_SOURCE_DIR})
  endif()

  # Only so that adding or removing a rule makes CMake run again.
  file(GLOB_RECURSE rules CONFIGURE_DEPENDS "${project}/rules/*.yaml" "${project}/rules/*.yml")

  assay_list_names(names "${project}")
  assay_list_names(timed "${project}" --timed)
  # If none is timed the flag stays, so that assay refuses it.
  set(untimed_arguments "${arg_ARGS}")
  if(NOT timed STREQUAL "")
    string(REGEX REPLACE "(^|;)--max-slowdown[=;][^;]*" "" untimed_arguments "${arg_ARGS}")
  endif()

  string(ASCII 1 mark)
  foreach(name IN LISTS names)
    set(arguments "${untimed_arguments}")
    list(FIND timed "${name}" place)
    if(place GREATER -1)
      set(arguments "${arg_ARGS}")
    endif()
    string(REPLACE "${mark}s" ";" name "${name}")
    string(REPLACE "${mark}o" "[" name "${name}")
    string(REPLACE "${mark}c" "]" name "${name}")
    string(REPLACE "$<" "$<1:$><" argument "${name}")
    add_test(NAME "${arg_PREFIX}${name}"
             COMMAND "${ASSAY_PROGRAM}" -C "${project}" run "${argument}" ${arguments})
    set_tests_properties("${arg_PREFIX}${name}" PROPERTIES LABELS assay
                         SKIP_REGULAR_EXPRESSION "\nassay: everything was skipped")
  endforeach()
endfunction()
