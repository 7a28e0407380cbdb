#include "setup/doctor.h"

#include <algorithm>

#include "baseline/maintenance.h"
#include "execute/command_env.h"
#include "execute/gpu/activity_log.h"
#include "execute/gpu/device.h"
#include "execute/plan.h"
#include "judge/field_host.h"
#include "kernel/definition/catalog.h"
#include "os/files.h"
#include "os/host.h"
#include "os/meter.h"
#include "os/process.h"
#include "store/history.h"

namespace assay {
namespace {

// `check` returns its finding, or throws the fault.
template <class Check>
Diagnosis diagnose(const std::string& subject, const std::string& fix, Check check) {
  try {
    return {subject, Health::kOk, check()};
  } catch (const Error& error) {
    return {subject, Health::kFault, error.what(), fix};
  }
}

// Names a compiler or launcher of the variant that is not installed. If the variant has no
// `version`, nothing else would notice that before a run.
std::optional<std::string> missing_program(const Project& project, const Variant& variant) {
  const Environment env = variant_environment(variant, {project.root});
  std::vector<std::string> commands;
  if (variant.launcher) commands.push_back(to_string(*variant.launcher));
  for (const Assignment& assignment : variant.env) {
    const std::string& name = assignment.name;
    if (name == "CC" || name == "CXX" || name == "FC" || name == "NVCC")
      commands.push_back(env.at(name));
  }
  for (const std::string& command : commands) {
    const std::string program(split(trim(command), ' ').front());
    const bool is_plain_word = shell_quote(program) == program && !program.starts_with('.');
    if (is_plain_word && !find_program(program, env))
      return fmt::format("there is no program '{}'", program);
  }
  return std::nullopt;
}

Diagnosis diagnose_variant(const Project& project, const Variant& variant) {
  const Side side = probe_variant(project, variant);
  const std::string subject = "variant " + variant.name;
  if (const auto problem =
          side.unavailable ? side.unavailable : missing_program(project, variant)) {
    if (variant.optional && side.unavailable)
      return {subject, Health::kNote, *problem, "it is optional, so its results will be skipped"};
    return {subject, Health::kFault, *problem,
            "install it, correct it in rules/suite.yaml, or give it 'optional: true' and a "
            "'version' there"};
  }
  if (variant.version && probe_variant(project, variant).version != side.version) {
    return {subject, Health::kNote,
            "its 'version' prints something else each time, so drift will blame it, and shards "
            "will not merge",
            "keep only the lines that hold still, as in: version: $CXX --version | sed -n 1p"};
  }
  if (variant.version) return {subject, Health::kOk, short_version(side.version)};
  return {subject, Health::kNote, "it has no 'version', so drift cannot tell of a new toolchain",
          "add, say: version: $CXX --version"};
}

// Loads the injector into a process that starts CUDA, just as a run would.
Diagnosis diagnose_cupti(bool needed) {
  const TemporaryFolder folder;
  Environment env = caller_environment();
  auto problem = inject(env, folder.path() / "logs");
  if (!problem) {
    const Captured answer =
        capture_process({own_program().string(), "doctor", "--start-cuda"}, env);
    if (!answer.exit.exited_with(0)) {
      return {"CUDA", needed ? Health::kFault : Health::kNote, one_line(answer.output),
              "check the driver with nvidia-smi, and CUDA_VISIBLE_DEVICES"};
    }
    problem = list_folder(folder.path() / "logs").empty()
                  ? "the driver did not load " + injector_path().string()
                  : read_activity(folder.path() / "logs").unobserved;
  }
  if (!problem) return {"CUPTI", Health::kOk, "kernels can be observed"};
  return {"CUPTI", needed ? Health::kFault : Health::kNote, *problem,
          "install the CUDA Toolkit and build assay with it, and run outside other profilers"};
}

Diagnosis diagnose_counter() {
  switch (instruction_counter()) {
    case InstructionCounter::kProcessor:
      return {"instructions", Health::kOk, "by the processor's counter"};
    case InstructionCounter::kCachegrind:
      return {"instructions", Health::kOk,
              "by Valgrind's Cachegrind, since the processor's counter cannot be read"};
    case InstructionCounter::kNone:
      break;
  }
  return {"instructions", Health::kNote, "cannot be counted",
          "for 'metric: instructions', install valgrind, or set kernel.perf_event_paranoid to 2 or "
          "less"};
}

std::string check_baselines(const Project& project) {
  const Verification found = verify_baselines(project);
  if (!found.damaged.empty()) throw Error(found.damaged.front().problem);
  return count_of(found.checked, "baseline") +
         (found.orphans.empty() ? "" : fmt::format(", {} without a rule", found.orphans.size()));
}

std::string check_state(const Project& project) {
  make_state_folder(project);
  const TemporaryFolder writable(project.state);
  require_free_space(project.state);
  const History readable(project.state);
  return display_path(project.state);
}

}  // namespace

std::vector<Diagnosis> diagnose_project(const std::optional<std::string>& state) {
  const Project project = find_project(state);
  std::vector<Diagnosis> diagnoses;
  Suite suite;
  if (fs::exists(project.root / "rules")) {
    diagnoses.push_back(diagnose("rules", "correct the lines named", [&] {
      suite = load_rules(project).suite;
      return count_of(make_plan(project, {}).benchmarks.size(), "benchmark");
    }));
    if (!suite.variants.empty())
      diagnoses.push_back(
          diagnose("baselines", "assay baseline verify", [&] { return check_baselines(project); }));
  }
  for (const Variant& variant : suite.variants)
    diagnoses.push_back(diagnose_variant(project, variant));
  if (!kernel::kernel_names(project).empty()) {
    diagnoses.push_back(diagnose("kernels", "correct the lines named", [&] {
      return count_of(kernel::load_kernels(project).size(), "kernel");
    }));
  }
  diagnoses.push_back(diagnose("state", "choose another folder with --state",
                               [&] { return check_state(project); }));
  for (const auto& [subject, format] :
       {std::pair("HDF5", Format::kHdf5), std::pair("NetCDF", Format::kNetcdf)}) {
    const auto missing = missing_library(format);
    diagnoses.push_back(
        missing ? Diagnosis{subject, Health::kNote, *missing, "only outputs in that format need it"}
                : Diagnosis{subject, Health::kOk, "such outputs can be read"});
  }
  diagnoses.push_back(diagnose_counter());
  if (has_gpu()) {
    diagnoses.push_back({"GPU", Health::kOk, gpu_model()});
    diagnoses.push_back(diagnose_cupti(std::ranges::any_of(suite.variants, &Variant::gpu)));
  } else {
    diagnoses.push_back({"GPU", Health::kNote, "none on this machine",
                         "only gpu variants and CUDA kernels need one"});
  }
  return diagnoses;
}

}  // namespace assay
