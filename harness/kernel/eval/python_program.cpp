#include "kernel/eval/python_program.h"

#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "kernel/eval/flags.h"
#include "os/files.h"

namespace assay::kernel {
namespace {

Json parameters_json(const std::vector<Parameter>& parameters) {
  Json list = Json::array();
  for (const Parameter& each : parameters) {
    list.push_back({{"name", each.name},
                    {"dtype", name_of(each.dtype)},
                    {"scalar", each.scalar},
                    {"mutated", each.mutated},
                    {"may_be_left_out", each.may_be_left_out}});
  }
  return list;
}

// How torch is to compile C++ or CUDA with the torch binding. It is null for other sources.
Json extension_json(const SourceFile& source, const KernelBuild& build) {
  if (source.language != Language::kCpp && source.language != Language::kCuda) return nullptr;
  std::vector<std::string> libs = build.libs;
  for (const std::string& dependency : source.python->dependencies) {
    if (dependency.starts_with("cublas")) libs.insert(libs.end(), {"cublas", "cublasLt"});
    if (dependency.starts_with("cudnn")) libs.emplace_back("cudnn");
  }
  std::string arch = build.arch.empty() ? "" : build.arch.substr(3);  // torch writes 90a as 9.0a
  if (!arch.empty()) arch.insert(arch.find_last_of("0123456789"), ".");
  return {{"cuda", source.language == Language::kCuda},
          {"include", build.include},
          {"cpp_flags", build.cpp_flags},
          {"cuda_flags", build.cuda_flags},
          {"link_flags", library_flags(source.language, libs)},
          {"arch", arch}};
}

}  // namespace

std::vector<std::string> libraries_of(const PythonProgram& program) {
  if (!program.uses_torch()) return {"numpy"};
  if (program.imports.contains("triton")) return {"torch", "triton"};
  return {"torch"};
}

Compiled lay_out_program(const SourceFile& source, const Definition& definition, bool on_gpu,
                         const fs::path& folder, double timeout) {
  constexpr double kImportSeconds = 30;
  constexpr double kExtensionSeconds = 600;
  const PythonProgram& program = *source.python;
  make_folders(folder);
  const Json extension = extension_json(source, definition.build);
  // The solution of a problem or an operator may build an extension while it is imported.
  const bool may_build = !extension.is_null() || definition.form != Form::kDefinition;
  Compiled compiled = {
      {.path = folder / "program.json",
       .on_gpu = on_gpu,
       .is_python = true,
       .load_seconds = std::max(timeout, may_build ? kExtensionSeconds : kImportSeconds)}};
  try {
    for (const auto& [path, text] : program.files) {
      if (on_gpu && contains(text, "cuptiActivity")) {
        return {{}, compile_error("a kernel must not use CUPTI, which times it")};
      }
      make_folders((folder / "sources" / path).parent_path());
      write_file(folder / "sources" / path, text);
    }
  } catch (const Error& error) {
    require_free_space(folder.parent_path());
    return {{}, compile_error(fmt::format("its sources cannot be laid out: {}", error.what()))};
  }
  std::vector<std::string> functions = {program.function};
  if (program.function.empty()) functions = {"run", definition.name + "_kernel_impl"};
  std::vector<std::string> search = definition.build.include;
  search.push_back(fs::absolute(source.path).parent_path());
  write_file(compiled.library.path, json_text({{"entry_file", program.entry_file},
                                               {"functions", functions},
                                               {"form", name_of(definition.form)},
                                               {"problem_file", program.problem_file},
                                               {"unit_files", program.unit_files},
                                               {"fills_outputs", program.fills_outputs},
                                               {"libraries", libraries_of(program)},
                                               {"on_gpu", on_gpu},
                                               {"search", search},
                                               {"extension", extension},
                                               {"inputs", parameters_json(definition.inputs)},
                                               {"outputs", parameters_json(definition.outputs)}}));
  return compiled;
}

}  // namespace assay::kernel
