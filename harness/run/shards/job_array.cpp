#include "run/shards/job_array.h"

#include <cstdlib>

#include "base/text.h"
#include "os/host.h"
#include "os/process.h"

namespace assay {

JobArray::JobArray(const fs::path& script, int count, const fs::path& logs,
                   const std::vector<std::string>& options)
    : logs_(logs), last_{count, 0} {
  if (!find_program("sbatch", caller_environment()))
    fail("--slurm needs sbatch, which is not on the PATH");
  // The user's options come first, so that they can rename the job but not move what assay reads.
  std::vector<std::string> arguments = {"sbatch", "--job-name=assay"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  arguments.insert(
      arguments.end(),
      {"--parsable", fmt::format("--array=1-{}", count), "--chdir=" + logs.string(),
       "--output=" + replace_all(logs.string(), "%", "%%") + "/task-%a.log", script.string()});
  const Captured answer = capture_process(arguments, caller_environment(), {}, 300);
  for (const std::string_view line : split_lines(answer.output)) {
    const std::string_view number = line.substr(0, line.find(';'));  // a cluster's name may follow
    if (!number.empty() && number.find_first_not_of("0123456789") == std::string_view::npos)
      id_ = number;
  }
  if (!answer.exit.exited_with(0) || id_.empty())
    fail("sbatch {}: {}", answer.exit.description, one_line(answer.output, 600));
}

// By system(), because assay's own commands no longer start once it has been interrupted.
JobArray::~JobArray() {
  if (last_.waiting + last_.running == 0) return;
  [[maybe_unused]] const int status = std::system(("scancel " + id_).c_str());
}

fs::path JobArray::log_of(int task) const { return logs_ / fmt::format("task-{}.log", task); }

JobArray::State JobArray::poll() {
  constexpr int kMostFailedPolls = 20;
  // The user's own SQUEUE_STATES and the like would hide tasks that are still at work.
  Environment env = caller_environment();
  std::erase_if(env, [](const auto& entry) { return entry.first.starts_with("SQUEUE_"); });
  const Captured answer =
      capture_process({"squeue", "--noheader", "--array", "--format=%T", "--jobs=" + id_}, env);
  if (!answer.exit.exited_with(0)) {
    if (contains(answer.output, "Invalid job id")) return last_ = {};
    if (++failed_polls_ == kMostFailedPolls)
      fail("lost touch with Slurm job {}: squeue {}: {}", id_, answer.exit.description,
           one_line(answer.output));
    return last_;
  }
  failed_polls_ = 0;
  last_ = {};
  for (const std::string_view state : split_lines(answer.output)) {
    const bool is_a_state = !state.empty() && !contains(state, " ");  // not a warning
    if (is_a_state) ++(state == "PENDING" ? last_.waiting : last_.running);
  }
  return last_;
}

}  // namespace assay
