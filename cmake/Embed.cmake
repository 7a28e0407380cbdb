# assay_embed(TARGET FILE CONSTANT) lets the target include <embedded/NAME_EXT.h>, which holds the
# text of FILE as the std::string_view assay::CONSTANT. It is written when CMake configures, so
# that clang-tidy and editors find it before anything is built.
function(assay_embed target file constant)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  cmake_path(GET file FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(CONFIGURE OUTPUT generated/embedded/${name}.h @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace assay {
inline constexpr std::string_view @constant@ = R"embedded(@text@)embedded";
}
]])
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
