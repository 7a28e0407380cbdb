// Finds the GPU, the interpreter and the compilers, each only if some source needs it.
#pragma once

#include <map>
#include <string>

#include "kernel/eval/compiler.h"
#include "kernel/eval/selection.h"
#include "kernel/judge/judge_client.h"

namespace assay::kernel {

struct Toolset {
  Machine machine;
  std::string python;                          // the interpreter; empty if no source needs one
  std::map<Language, CompilerPair> compilers;  // for each language that has to be compiled
};

// Throws an Error if a tool that the user named cannot be used.
Toolset find_toolset(const Selection& selection, const EvaluationOptions& options,
                     const JudgeClient& judges);

// Two reasons why a Python source cannot run: "Python cannot be used: …", and "it needs torch,
// which 'python3' lacks".
std::string lacks_python(const Toolset& toolset);
std::string lacks_package(const std::string& package, const Toolset& toolset);

}  // namespace assay::kernel
