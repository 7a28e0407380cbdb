#include "kernel/definition/catalog.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.h"
#include "kernel/definition/kernel_files.h"
#include "kernel/definition/workload_file.h"
#include "os/files.h"

namespace assay::kernel {
namespace {

constexpr std::array kDefinitionFiles = {"definition.yaml", "definition.yml", "definition.json"};

// Editors and macOS leave hidden files beside the real ones.
std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const std::string& name : list_folder(folder)) {
    if (!name.starts_with('.')) paths.push_back(folder / name);
  }
  return paths;
}

bool is_header(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  return ending == ".h" || ending == ".hpp" || ending == ".cuh" || ending == ".inc";
}

// Whether the path is anything but a header, a folder of headers or Python's bytecode.
bool may_be_a_solution(const fs::path& path) {
  if (!fs::is_directory(path)) return !is_header(path);
  return path.filename() != "__pycache__" && !std::ranges::all_of(list_tree(path), is_header);
}

class KernelLoader {
 public:
  KernelLoader(const Project& project, const std::string& name, Mistakes& mistakes)
      : folder_(project.root / "kernels" / name),
        mistakes_(mistakes),
        files_(project.root, mistakes) {}

  Kernel load() {
    Kernel kernel = {.name = folder_.filename()};
    for (const fs::path& path : visible_entries(folder_)) {
      if (path.stem() == "reference" && language_of(path) && path.extension() != ".json") {
        add_source(path, kernel.references);
      }
    }
    for (const fs::path& path : visible_entries(folder_ / "solutions")) {
      if (may_be_a_solution(path)) add_source(path, kernel.solutions);
    }
    const auto file = definition_file();
    const auto definition = file ? files_.read_definition(*file) : std::nullopt;
    if (!definition) return kernel;
    kernel.definition = *definition;
    kernel.suites = load_suites(*definition);
    for (SourceFile& solution : kernel.solutions) match_definition(solution, *definition);
    if (!definition->reference.empty() && !fs::exists(folder_ / "reference.py")) {
      kernel.references.push_back(embedded_reference(*definition, *file));
    }
    for (SourceFile& reference : kernel.references) match_definition(reference, *definition);
    if (kernel.references.empty()) {
      files_.complain(folder_, "it needs a reference.cpp, a reference.cu or a reference.py");
    }
    return kernel;
  }

 private:
  void add_source(const fs::path& path, std::vector<SourceFile>& sources) const {
    if (!language_of(path) && fs::is_directory(path)) {
      return sources.push_back(
          {.name = path.filename().string() + "/",
           .language = Language::kOther,
           .path = path,
           .unusable = "it is a folder, and only the files directly in solutions/ are evaluated"});
    }
    if (!is_plain_file(path)) return files_.complain(path, "not a regular file");
    SourceFile source = read_source(path, language_of(path));
    if (source.name.starts_with('_') && path.extension() == ".py") {
      source.unusable = "its name starts with _, so it is a module for the solutions to import";
    }
    for (const SourceFile& other : sources) {
      if (other.name != source.name || other.language != source.language) continue;
      files_.complain(path, "another file here has the same name and language");
    }
    sources.push_back(std::move(source));
  }

  std::optional<fs::path> definition_file() const {
    std::vector<fs::path> found;
    for (const char* name : kDefinitionFiles) {
      if (fs::exists(folder_ / name)) found.push_back(folder_ / name);
    }
    if (found.size() == 1) return found[0];
    files_.complain(folder_, found.empty() ? "it needs a definition.yaml or a definition.json"
                                           : "it has more than one definition file; keep one");
    return std::nullopt;
  }

  std::vector<WorkloadSuite> load_suites(const Definition& definition) {
    std::vector<WorkloadSuite> suites;
    for (const fs::path& path : visible_entries(folder_ / "workloads")) {
      if (lower_case(path.extension().string()) != ".jsonl") {
        // To pass over what may be a suite would make the gate wider than the user thinks.
        if (path.extension() == ".json") files_.complain(path, "a suite's name must end in .jsonl");
        continue;
      }
      WorkloadSuite& suite = suites.emplace_back(WorkloadSuite{path.stem()});
      const auto bytes = files_.read(path, kMostSuiteBytes);
      if (bytes)
        suite.workloads = parse_workloads(*bytes, files_.shown(path), definition, mistakes_);
      for (Workload& workload : suite.workloads) resolve(workload);
    }
    if (suites.empty()) files_.complain(folder_, "it needs a suite, such as workloads/smoke.jsonl");
    std::stable_partition(suites.begin(), suites.end(),
                          [](const auto& suite) { return suite.name == "smoke"; });
    return suites;
  }

  // Checks that the uuid means the same in every suite, and finds the tensors in their files.
  void resolve(Workload& workload) {
    const Workload& first = by_uuid_.try_emplace(workload.uuid, workload).first->second;
    if (first.json != workload.json) {
      mistakes_.add(workload.where, fmt::format("the uuid '{}' names another workload at {}",
                                                one_line(workload.uuid), to_string(first.where)));
    }
    files_.locate_tensors(workload, folder_);
  }

  fs::path folder_;
  Mistakes& mistakes_;
  KernelFiles files_;
  std::map<std::string, Workload> by_uuid_;
};

}  // namespace

SourceFile embedded_reference(const Definition& definition, const fs::path& file) {
  SourceFile reference = python_source("reference.py", definition.reference);
  reference.path = file;
  return reference;
}

std::vector<std::string> kernel_names(const Project& project) {
  std::vector<std::string> found;
  for (const fs::path& path : visible_entries(project.root / "kernels")) {
    // Other folders may hold shared headers or data.
    const auto has = [&](const char* name) { return fs::exists(path / name); };
    if (fs::is_directory(path) &&
        (std::ranges::any_of(kDefinitionFiles, has) || has("reference.cpp") ||
         has("reference.cu") || has("reference.py") || has("solutions") || has("workloads"))) {
      found.push_back(path.filename());
    }
  }
  return found;
}

std::vector<Kernel> load_kernels(const Project& project, const std::vector<std::string>& names) {
  const std::vector<std::string> known = kernel_names(project);
  for (const std::string& name : names) require_known(name, known, "there is no kernel");
  Mistakes mistakes;
  std::vector<Kernel> kernels;
  for (const std::string& name : known) {
    if (names.empty() || std::ranges::count(names, name) > 0) {
      kernels.push_back(KernelLoader(project, name, mistakes).load());
    }
  }
  mistakes.throw_if_any();
  return kernels;
}

std::vector<Workload> select_workloads(const Kernel& kernel,
                                       const std::vector<std::string>& suites) {
  std::vector<std::string> known;
  known.reserve(kernel.suites.size());
  for (const WorkloadSuite& suite : kernel.suites) known.push_back(suite.name);
  for (const std::string& name : suites) require_known(name, known, kernel.name + " has no suite");
  std::vector<Workload> workloads;
  std::set<std::string> seen;  // not by uuid, which in a data set may name two different ones
  for (const WorkloadSuite& suite : kernel.suites) {
    if (!suites.empty() && std::ranges::count(suites, suite.name) == 0) continue;
    for (const Workload& workload : suite.workloads) {
      if (seen.insert(workload.json).second) workloads.push_back(workload);
    }
  }
  if (!workloads.empty() &&
      std::ranges::max(workloads, {}, &Workload::result_bytes).result_bytes() == 0) {
    fail("{}: every output is empty in these workloads, so nothing would be compared",
         to_string(workloads.front().where));
  }
  return workloads;
}

}  // namespace assay::kernel
