#include "lab/lab.h"

#include "os/files.h"
#include "os/host.h"

namespace assay {
namespace {

// Under runs/, where a later command clears it away if this process is killed.
std::unique_ptr<RunFolder> new_scratch(const Plan& plan) {
  prepare_state_folder(plan.project, plan.suite);
  return std::make_unique<RunFolder>(plan.project.state, new_id());
}

}  // namespace

Lab::Lab(const Plan& plan, const LabOptions& options, const RunFolder& run)
    : plan_(plan),
      run_(run),
      folder_(run.path()),
      runner_(options.runner ? *options.runner : real_runner_),
      jobs_(plan.request.jobs, plan.benchmarks.size(), options.progress),
      sources_(plan.project, plan.source_folders(), folder_),
      executor_(sources_, run_, runner_, jobs_),
      pool_(std::in_place, plan, sources_, executor_, folder_, false) {}

Lab::Lab(const Plan& plan, const LabOptions& options, const ScratchUse& use)
    : plan_(plan),
      scratch_(new_scratch(plan)),
      run_(*scratch_),
      machine_(lock_machine(plan.project, use.machine, options.progress)),
      // Without links, since a command that asks for its working folder gets none.
      folder_(fs::weakly_canonical(use.folder.empty() ? run_.path() : fs::absolute(use.folder))),
      runner_(options.runner ? *options.runner : real_runner_),
      jobs_(plan.request.jobs, plan.benchmarks.size(), options.progress),
      sources_(plan.project, plan.source_folders(), folder_),
      executor_(sources_, run_, runner_, jobs_),
      pool_(std::in_place, plan, sources_, executor_, folder_, use.repeats) {}

Lab::~Lab() {
  pool_.reset();
  try {
    // A revision has links to all around the project, which no stored run should.
    remove_tree(scratch_ ? run_.path() : run_.path() / kRevisionsFolder);
  } catch (const std::exception&) {
    // A later command tries again.
  }
}

fs::path Lab::new_path(std::string_view kind) {
  return folder_ / fmt::format("{}.{:06}", kind, paths_++);
}

}  // namespace assay
