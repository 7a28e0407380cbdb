#include "kernel/definition/catalog.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "kernel/definition/definition_file.h"
#include "kernel/definition/safetensors.h"
#include "kernel/definition/workload_file.h"
#include "os/files.h"

namespace assay::kernel {
namespace {

bool is_plain_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

// Editors and macOS leave hidden files beside the real ones.
std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const std::string& name : list_folder(folder)) {
    if (!name.starts_with('.')) paths.push_back(folder / name);
  }
  return paths;
}

class KernelLoader {
 public:
  KernelLoader(const Project& project, const std::string& name, Mistakes& mistakes)
      : root_(project.root), folder_(project.root / "kernels" / name), mistakes_(mistakes) {}

  Kernel load() {
    Kernel kernel = {.name = folder_.filename(),
                     .references = list_sources(folder_, "reference"),
                     .solutions = list_sources(folder_ / "solutions", std::nullopt)};
    if (kernel.references.empty()) complain(folder_, "it needs a reference.cpp or a reference.cu");
    if (const auto definition = load_definition()) {
      kernel.definition = *definition;
      kernel.suites = load_suites(*definition);
    }
    return kernel;
  }

 private:
  std::string shown(const fs::path& path) const { return path.lexically_relative(root_); }
  void complain(const fs::path& path, std::string cause) const {
    mistakes_.add({shown(path)}, std::move(cause));
  }

  // Opening a pipe would wait for ever.
  std::optional<std::string> read(const fs::path& path, uint64_t limit) const {
    if (!is_plain_file(path)) {
      complain(path, "not a regular file");
    } else if (fs::file_size(path) > limit) {
      complain(path, "larger than the limit of " + format_bytes(limit));
    } else {
      return read_file(path, limit);
    }
    return std::nullopt;
  }

  std::vector<SourceFile> list_sources(const fs::path& folder,
                                       const std::optional<std::string>& only) const {
    std::vector<SourceFile> sources;
    std::set<std::pair<std::string, Language>> seen;
    for (const fs::path& path : visible_entries(folder)) {
      const auto language = language_of(path);
      if (!language || (only && path.stem() != *only)) continue;
      if (!is_plain_file(path)) complain(path, "not a regular file");
      if (!seen.emplace(path.stem(), *language).second) {
        complain(path, "another file here has the same name and language");
      }
      sources.push_back({path.stem(), *language, path});
    }
    return sources;
  }

  std::optional<Definition> load_definition() const {
    std::vector<fs::path> found;
    for (const char* name : {"definition.yaml", "definition.yml", "definition.json"}) {
      if (fs::exists(folder_ / name)) found.push_back(folder_ / name);
    }
    if (found.size() != 1) {
      complain(folder_, found.empty() ? "it needs a definition.yaml or a definition.json"
                                      : "it has more than one definition file; keep one");
      return std::nullopt;
    }
    const auto bytes = read(found[0], kMostDefinitionBytes);
    return bytes ? parse_definition(*bytes, shown(found[0]), mistakes_) : std::nullopt;
  }

  std::vector<WorkloadSuite> load_suites(const Definition& definition) {
    std::vector<WorkloadSuite> suites;
    for (const fs::path& path : visible_entries(folder_ / "workloads")) {
      if (lower_case(path.extension().string()) != ".jsonl") {
        // To pass over what may be a suite would make the gate wider than the user thinks.
        if (path.extension() == ".json") complain(path, "a suite's name must end in .jsonl");
        continue;
      }
      WorkloadSuite& suite = suites.emplace_back(WorkloadSuite{path.stem()});
      const auto bytes = read(path, kMostSuiteBytes);
      if (bytes) suite.workloads = parse_workloads(*bytes, shown(path), definition, mistakes_);
      for (Workload& workload : suite.workloads) resolve(workload);
    }
    if (suites.empty()) complain(folder_, "it needs a suite, such as workloads/smoke.jsonl");
    std::stable_partition(suites.begin(), suites.end(),
                          [](const auto& suite) { return suite.name == "smoke"; });
    return suites;
  }

  void resolve(Workload& workload) {
    const Workload& first = by_uuid_.try_emplace(workload.uuid, workload).first->second;
    if (first.json != workload.json) {
      mistakes_.add(workload.where, fmt::format("the uuid '{}' names another workload at {}",
                                                one_line(workload.uuid), to_string(first.where)));
    }
    for (Input& input : workload.inputs) {
      if (input.origin != Origin::kSafetensors) continue;
      const fs::path path = folder_ / input.path;
      try {
        input.file_offset = locate_tensor(stored_tensors(path), input.key, input.tensor);
      } catch (const Error& error) {
        mistakes_.add(workload.where, one_line(input.path) + ": " + error.what());
      }
      input.path = path;
    }
  }

  const StoredTensors& stored_tensors(const fs::path& path) {
    if (const auto known = headers_.find(path); known != headers_.end()) return known->second;
    if (!is_plain_file(path)) fail("there is no such file; paths start in {}/", shown(folder_));
    const FileSource file(path);
    const uint64_t size = file.size().value_or(0);
    std::string start(std::min<uint64_t>(size, kSafetensorsLengthBytes), '\0');
    file.read_at(0, start);
    start.resize(safetensors_header_end(start, size));
    file.read_at(0, start);
    return headers_.emplace(path, parse_safetensors(start, size)).first->second;
  }

  fs::path root_;
  fs::path folder_;
  Mistakes& mistakes_;
  std::map<std::string, Workload> by_uuid_;
  std::map<fs::path, StoredTensors> headers_;
};

void require_known(const std::string& name, const std::vector<std::string>& known,
                   const std::string& missing) {
  if (std::ranges::count(known, name) > 0) return;
  std::string hint = did_you_mean(name, known);
  if (hint.empty() && !known.empty()) hint = "; there is " + one_line(join(known, ", "));
  fail("{} '{}'{}", missing, one_line(name), hint);
}

}  // namespace

const SourceFile& Kernel::reference_for(Language language) const {
  const auto same = std::ranges::find(references, language, &SourceFile::language);
  return same == references.end() ? references.front() : *same;
}

std::optional<Language> language_of(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  if (ending == ".cu") return Language::kCuda;
  if (ending == ".cpp" || ending == ".cc" || ending == ".cxx") return Language::kCpp;
  return std::nullopt;
}

std::vector<std::string> kernel_names(const Project& project) {
  std::vector<std::string> found;
  for (const fs::path& path : visible_entries(project.root / "kernels")) {
    // Other folders may hold shared headers or data.
    const auto has = [&](const char* name) { return fs::exists(path / name); };
    if (fs::is_directory(path) &&
        (has("definition.yaml") || has("definition.yml") || has("definition.json") ||
         has("reference.cpp") || has("reference.cu") || has("solutions") || has("workloads"))) {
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
  std::set<std::string> uuids;
  for (const WorkloadSuite& suite : kernel.suites) {
    if (!suites.empty() && std::ranges::count(suites, suite.name) == 0) continue;
    for (const Workload& workload : suite.workloads) {
      if (uuids.insert(workload.uuid).second) workloads.push_back(workload);
    }
  }
  if (std::ranges::max(workloads, {}, &Workload::output_bytes).output_bytes() == 0) {
    fail("{}: every output is empty in these workloads, so nothing would be compared",
         to_string(workloads.front().where));
  }
  return workloads;
}

}  // namespace assay::kernel
