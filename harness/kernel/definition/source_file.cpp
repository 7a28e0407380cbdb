#include "kernel/definition/source_file.h"

#include "base/encoding.h"
#include "base/text.h"
#include "kernel/definition/kernel_files.h"
#include "kernel/definition/python_imports.h"
#include "kernel/definition/strict_json.h"
#include "os/files.h"

namespace assay::kernel {
namespace {

// Collects the program's imports, and what follows from them. For example, a file that imports
// triton is in the language Triton and needs torch.
void note_imports(SourceFile& source) {
  PythonProgram& program = *source.python;
  for (const auto& [path, text] : program.files) {
    if (path.ends_with(".py")) program.imports.merge(python_imports(text));
  }
  if (source.language == Language::kPython && program.imports.contains("triton")) {
    source.language = Language::kTriton;
  }
  if (source.language == Language::kTriton) program.imports.insert("triton");
  if (source.language != Language::kPython || program.imports.contains("tilelang")) {
    program.imports.insert("torch");
  }
}

// Adds the imports of the source's own modules, which lie beside it or in one of the `folders`.
void follow_imports(SourceFile& source, std::vector<std::string> folders) {
  folders.push_back(fs::absolute(source.path).parent_path());
  std::set<std::string>& imports = source.python->imports;
  const auto follow = [&](const fs::path& file, std::vector<std::string>& waiting) {
    if (file.extension() != ".py" || !is_plain_file(file)) return;
    for (const std::string& name :
         python_imports(decode_document(read_file(file, kMostSourceBytes)))) {
      if (imports.insert(name).second) waiting.push_back(name);
    }
  };
  for (std::vector<std::string> waiting(imports.begin(), imports.end()); !waiting.empty();) {
    const std::string name = std::move(waiting.back());
    waiting.pop_back();
    for (const fs::path folder : folders) {
      follow(folder / (name + ".py"), waiting);
      if (!fs::is_directory(folder / name)) continue;
      for (const auto& entry : fs::recursive_directory_iterator(folder / name))
        follow(entry, waiting);
    }
  }
  note_imports(source);
}

// Normalizes a path of a FlashInfer-Bench Solution, and throws an Error if it leads outside.
std::string inner_path(const std::string& text) {
  const fs::path path = fs::path(text).lexically_normal();
  if (path.is_absolute() || !path.has_filename() || *path.begin() == ".." || path == "." ||
      text.find('\0') != std::string::npos) {
    fail("the path '{}' does not lie within the solution", one_line(text));
  }
  return path;
}

std::vector<std::string> texts_of(const nlohmann::json& spec, const char* key) {
  std::vector<std::string> texts;
  for (const auto& item : spec.value(key, nlohmann::json::array())) {
    if (!item.is_string()) fail("'{}' must be a list of texts", key);
    texts.push_back(lower_case(item.get<std::string>()));
  }
  return texts;
}

PythonProgram read_program(const nlohmann::json& solution, const nlohmann::json& spec) {
  PythonProgram program;
  for (const auto& file : member_of(solution, "sources", "a Solution")) {
    const std::string path = inner_path(text_member_of(file, "path", "each of 'sources'"));
    const nlohmann::json& content = member_of(file, "content", "each of 'sources'");
    if (!content.is_string()) fail("the content of '{}' must be a text", one_line(path));
    if (!program.files.emplace(path, content).second) fail("'{}' comes twice", one_line(path));
  }
  const std::string entry = text_member_of(spec, "entry_point", "'spec'");
  const size_t colons = entry.find("::");
  if (colons == std::string::npos || colons + 2 == entry.size()) {
    fail("'entry_point' must be FILE::FUNCTION, not '{}'", one_line(entry));
  }
  program.entry_file = inner_path(entry.substr(0, colons));
  program.function = entry.substr(colons + 2);
  if (!program.files.contains(program.entry_file)) {
    fail("'sources' lacks '{}', which 'entry_point' names", one_line(program.entry_file));
  }
  const auto style = spec.value("destination_passing_style", nlohmann::json(true));
  if (!style.is_boolean()) fail("'destination_passing_style' must be true or false");
  program.fills_outputs = style;
  program.cpu_only = texts_of(spec, "target_hardware") == std::vector<std::string>{"cpu"};
  program.dependencies = texts_of(spec, "dependencies");
  return program;
}

// Reads the JSON of a FlashInfer-Bench Solution.
void read_packaged(const std::string& text, SourceFile& source) {
  const nlohmann::json solution = parse_strict_json(text);
  source.name = text_member_of(solution, "name", "a Solution");
  source.definition = text_member_of(solution, "definition", "a Solution");
  const nlohmann::json& spec = member_of(solution, "spec", "a Solution");
  const std::string language = text_member_of(spec, "language", "'spec'");
  source.language = language == "tilelang"
                        ? Language::kPython
                        : from_name<Language>(language).value_or(Language::kOther);
  if (source.language == Language::kOther) fail("the language '{}' is unknown", one_line(language));
  const bool compiled = source.language == Language::kCpp || source.language == Language::kCuda;
  if (compiled && spec.value("binding", nlohmann::json()) != "torch") {
    source.unusable = "it needs the tvm-ffi binding, and assay has only the torch binding";
    return;
  }
  source.python = read_program(solution, spec);
  if (language == "tilelang") source.python->imports.insert("tilelang");
  note_imports(source);
}

}  // namespace

std::optional<Language> language_of(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  if (ending == ".cu") return Language::kCuda;
  if (ending == ".cpp" || ending == ".cc" || ending == ".cxx") return Language::kCpp;
  if (ending == ".py" || ending == ".json") return Language::kPython;
  return std::nullopt;
}

SourceFile read_source(const fs::path& path, std::optional<Language> language) {
  SourceFile source = {path == "-" ? "stdin" : path.stem(), language.value_or(Language::kOther),
                       path};
  if (!language) {
    source.name = path.filename();
    source.unusable = "its name ends in none of .cpp, .cu, .py and .json";
  }
  if (language != Language::kPython && language != Language::kTriton) return source;
  const std::string text = decode_document(read_file(path, kMostSourceBytes));
  if (lower_case(path.extension().string()) != ".json") return python_source(path, text);
  try {
    read_packaged(text, source);
  } catch (const Error& error) {
    source.python.reset();
    source.unusable = fmt::format("{} is no FlashInfer-Bench Solution: {}",
                                  one_line(display_path(path)), error.what());
  }
  return source;
}

SourceFile python_source(const fs::path& path, const std::string& text) {
  const std::string name = path == "-" ? "stdin" : path.stem();
  const std::string file = name + ".py";
  SourceFile source = {name, Language::kPython, path, PythonProgram{{{file, text}}, file}};
  note_imports(source);
  return source;
}

void match_definition(SourceFile& solution, const Definition& definition) {
  if (!solution.python) return;
  if (solution.definition.empty()) return follow_imports(solution, definition.build.include);
  if (solution.definition != definition.name) {
    solution.unusable = fmt::format("it is for the definition '{}'", one_line(solution.definition));
  }
  // FlashInfer-Bench always passes torch tensors, whose methods can be used without an import.
  if (python_imports(definition.reference).contains("torch")) {
    solution.python->imports.insert("torch");
  }
}

}  // namespace assay::kernel
