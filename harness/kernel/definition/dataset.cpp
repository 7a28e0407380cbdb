#include "kernel/definition/dataset.h"

#include <algorithm>
#include <map>

#include "base/encoding.h"
#include "base/json.h"
#include "base/text.h"
#include "kernel/definition/kernel_files.h"
#include "kernel/definition/strict_json.h"
#include "kernel/definition/workload_file.h"
#include "os/files.h"

namespace assay::kernel {
namespace {

// The files at any depth whose names have that ending, sorted. Hidden ones are left out.
std::vector<fs::path> files_under(const fs::path& folder, std::string_view ending) {
  std::vector<fs::path> paths;
  if (!fs::is_directory(folder)) return paths;
  for (const std::string& name : list_folder(folder)) {
    const fs::path path = folder / name;
    if (name.starts_with('.')) continue;
    if (fs::is_directory(path)) {
      std::ranges::move(files_under(path, ending), std::back_inserter(paths));
    } else if (name.ends_with(ending)) {
      paths.push_back(path);
    }
  }
  return paths;
}

// A clone without Git LFS has a short text in the place of each large file.
bool is_absent(const fs::path& tensors) {
  constexpr uint64_t kLongestPointer = 1024;
  return !fs::exists(tensors) ||
         (is_plain_file(tensors) && fs::file_size(tensors) < kLongestPointer &&
          read_file(tensors, kLongestPointer).starts_with("version "));
}

class DatasetLoader {
 public:
  explicit DatasetLoader(const fs::path& folder)
      : folder_(fs::absolute(folder).lexically_normal()), files_(fs::current_path(), mistakes_) {}

  std::vector<Kernel> load(const std::vector<std::string>& names) {
    for (const fs::path& path : files_under(folder_ / "definitions", ".json")) add_definition(path);
    mistakes_.throw_if_any();
    if (kernels_.empty()) {
      fail("--dataset: there is no definition in {}", display_path(folder_ / "definitions"));
    }
    for (const auto& [name, kernel] : kernels_) known_.push_back(name);
    for (const std::string& name : names) require_known(name, known_, "there is no definition");
    std::erase_if(kernels_, [&](const auto& entry) {
      return !names.empty() && std::ranges::count(names, entry.first) == 0;
    });

    for (const fs::path& path : files_under(folder_ / "workloads", ".jsonl")) add_workloads(path);
    Kernel orphans = {.name = "solutions", .definition = {"solutions"}};
    for (const fs::path& path : files_under(folder_ / "solutions", "")) add_solution(path, orphans);
    mistakes_.throw_if_any();

    std::vector<Kernel> kernels;
    for (auto& [name, kernel] : kernels_) kernels.push_back(std::move(kernel));
    if (!orphans.solutions.empty()) kernels.push_back(std::move(orphans));
    return kernels;
  }

 private:
  void add_definition(const fs::path& path) {
    const auto definition = files_.read_definition(path);
    if (!definition) return;
    if (definition->reference.empty()) files_.complain(path, "it needs a 'reference'");
    const Kernel kernel = {definition->name, *definition, {embedded_reference(*definition, path)}};
    if (!kernels_.emplace(kernel.name, kernel).second) {
      files_.complain(path, fmt::format("another definition is named '{}' too", kernel.name));
    }
  }

  void add_workloads(const fs::path& path) {
    const auto bytes = files_.read(path, kMostSuiteBytes);
    if (!bytes) return;
    const std::string text = decode_document(*bytes);
    // The file is split into a text for each definition, in which the lines of the others are
    // blank, so that lines keep their numbers in messages.
    struct Part {
      std::string text;
      int newlines = 0;
    };
    std::map<std::string, Part> parts;
    std::optional<std::pair<Location, std::string>> unknown;
    Location where = {files_.shown(path), 0};
    for (const std::string_view line : split_lines(text)) {
      ++where.line;
      if (trim(line).empty()) continue;
      try {
        const std::string name = text_member_of(parse_strict_json(line), "definition", "the line");
        if (std::ranges::count(known_, name) == 0) unknown = {where, name};
        if (!kernels_.contains(name)) continue;
        auto& [part, newlines] = parts[name];
        part.append(static_cast<size_t>(where.line - 1 - newlines), '\n').append(line);
        newlines = where.line - 1;
      } catch (const Error& error) {
        return mistakes_.add(where, error.what());
      }
    }
    // An unknown name beside known ones may be a misspelling, which would leave a workload out.
    if (unknown && !parts.empty()) {
      const auto& [line, name] = *unknown;
      mistakes_.add(line, fmt::format("there is no definition '{}'{}", one_line(name),
                                      did_you_mean(name, known_)));
    }
    for (const auto& [name, part] : parts) {
      Kernel& kernel = kernels_.at(name);
      kernel.suites.push_back(
          {path.stem(), parse_workloads(part.text, where.file, kernel.definition, mistakes_)});
      for (Workload& workload : kernel.suites.back().workloads) find_tensors(workload);
    }
  }

  void find_tensors(Workload& workload) {
    for (const WorkloadInput& input : workload.inputs) {
      if (input.origin != Origin::kSafetensors || !is_absent(folder_ / input.path)) continue;
      workload.absent = input.path;
      return;
    }
    files_.locate_tensors(workload, folder_);
  }

  void add_solution(const fs::path& path, Kernel& orphans) {
    if (!is_plain_file(path)) return files_.complain(path, "not a regular file");
    const bool packaged = path.extension() == ".json";
    SourceFile solution = read_source(path, packaged ? language_of(path) : std::nullopt);
    if (!packaged) solution.unusable = "a data set's solutions are .json files";
    if (const auto kernel = kernels_.find(solution.definition); kernel != kernels_.end()) {
      match_definition(solution, kernel->second.definition);
      return kernel->second.solutions.push_back(std::move(solution));
    }
    if (std::ranges::count(known_, solution.definition) > 0) return;
    if (!solution.unusable) {
      solution.unusable = fmt::format("there is no definition '{}'", one_line(solution.definition));
    }
    orphans.solutions.push_back(std::move(solution));
  }

  fs::path folder_;
  Mistakes mistakes_;
  KernelFiles files_;
  std::vector<std::string> known_;         // the names of all definitions
  std::map<std::string, Kernel> kernels_;  // only the definitions that were asked for
};

}  // namespace

std::vector<Kernel> load_dataset(const fs::path& folder, const std::vector<std::string>& names) {
  return DatasetLoader(folder).load(names);
}

}  // namespace assay::kernel
