// What assay needs to know of a compiler and its messages.
#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>

#include "base/environment.h"
#include "bisect/compiler/command_line.h"

namespace assay::bisect {

inline constexpr std::array<const char*, 5> kCompilerVariables = {"CC", "CXX", "FC", "NVCC",
                                                                  "CUDACXX"};
inline constexpr const char* kNoSourceSeen =
    "no source is compiled through $CC, $CXX, $FC, $NVCC or $CUDACXX";

bool is_compiler_variable(std::string_view name);

// Splits the value of such a variable, as in "ccache gcc". The path of a program stays one word
// even if it holds blanks.
Words compiler_words(const std::string& value);

enum class CompilerFamily { kGcc, kLlvm, kNvcc, kUnknown };

// Runs the compiler with --version, and goes by what it prints.
CompilerFamily ask_family(const Words& compiler, const Environment& env);

// The errors in a build's log, without the places that they name.
std::set<std::string> errors_in(std::string_view log);

}  // namespace assay::bisect
