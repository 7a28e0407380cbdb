#include "run/shards/job_array.h"

#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "model/command.h"
#include "os/host.h"
#include "os/notice.h"
#include "os/process.h"

namespace assay {
namespace {

// With --quiet sbatch prints no id, and with --wait it prints it too late. It takes abbreviations,
// and several letters after one dash.
std::optional<std::string> without_quiet_and_wait(std::string option) {
  if (option == "--wait" || (option.size() >= 4 && std::string_view("--quiet").starts_with(option)))
    return std::nullopt;
  if (!option.starts_with('-') || option.starts_with("--")) return option;
  const size_t end = std::min(option.find_first_not_of("HOQWsv", 1), option.size());
  std::string letters = option.substr(0, end);
  std::erase_if(letters, [](char letter) { return letter == 'Q' || letter == 'W'; });
  option.replace(0, end, letters);
  return option == "-" ? std::nullopt : std::optional(option);
}

}  // namespace

JobArray::JobArray(const fs::path& script, int count, const fs::path& logs,
                   const std::vector<std::string>& options)
    : logs_(logs), last_{count, 0} {
  if (!find_program("sbatch", caller_environment()))
    fail("--slurm needs sbatch, which is not on the PATH");
  // The user's options come first, so that they can rename the job but not move what assay reads.
  std::vector<std::string> arguments = {"sbatch", "--job-name=assay"};
  for (const std::string& option : options) {
    if (auto kept = without_quiet_and_wait(option)) arguments.push_back(std::move(*kept));
  }
  arguments.insert(
      arguments.end(),
      {"--parsable", fmt::format("--array=1-{}", count), "--chdir=" + logs.string(),
       "--output=" + replace_all(logs.string(), "%", "%%") + "/task-%a.log", script.string()});
  Environment env = caller_environment();
  env.erase("SBATCH_WAIT");
  const Captured answer = capture_process(arguments, env, {}, 300);
  for (const std::string_view line : split_lines(answer.output)) {
    const std::vector<std::string_view> parts = split(line, ';');  // ID or ID;CLUSTER
    if (line.empty() || parts[0].empty() ||
        parts[0].find_first_not_of("0123456789") != std::string_view::npos)
      continue;
    id_ = parts[0];
    cluster_ = parts.size() > 1 ? trim(parts[1]) : "";
  }
  if (!answer.exit.exited_with(0))
    fail("sbatch {}: {}", answer.exit.description, one_line(answer.output, 600));
  if (id_.empty()) {
    fail("sbatch printed no job id; if it submitted a job, find it with squeue and cancel it: {}",
         one_line(answer.output, 600));
  }
}

// By system(), because assay's own commands no longer start once it has been interrupted.
JobArray::~JobArray() {
  if (is_released_ || last_.waiting + last_.running == 0) return;
  std::vector<std::string> words = command_for("scancel");
  words.push_back(id_);
  const std::string cancel = to_string(Command{.words = words});
  // The user's own SCANCEL_STATE and the like would spare some tasks.
  std::string script;
  for (const auto& [name, value] : caller_environment()) {
    if (name.starts_with("SCANCEL_")) script += "unset " + shell_quote(name) + "; ";
  }
  if (std::system((script + cancel).c_str()) != 0)
    print_notice("the Slurm job may still be at work; end it with: " + cancel);
}

fs::path JobArray::log_of(int task) const { return logs_ / fmt::format("task-{}.log", task); }

std::vector<std::string> JobArray::command_for(const std::string& program) const {
  if (cluster_.empty()) return {program};
  return {program, "--clusters=" + cluster_};
}

JobArray::State JobArray::poll() {
  constexpr std::chrono::minutes kPatience(30);
  std::vector<std::string> words = command_for("squeue");
  words.insert(words.end(), {"--noheader", "--array", "--format=%T", "--jobs=" + id_});
  // The user's own SQUEUE_STATES and the like would hide tasks that are still at work.
  Environment env = caller_environment();
  std::erase_if(env, [](const auto& entry) { return entry.first.starts_with("SQUEUE_"); });
  const Captured answer = capture_process(words, env);
  if (!answer.exit.exited_with(0) && !contains(answer.output, "Invalid job id")) {
    const auto now = std::chrono::steady_clock::now();
    if (!away_since_) {
      away_since_ = now;
      print_notice(fmt::format("Slurm does not answer, so waiting up to {} minutes: squeue {}: {}",
                               kPatience.count(), answer.exit.description,
                               one_line(answer.output)));
    }
    return now - *away_since_ < kPatience ? last_ : State();
  }
  away_since_.reset();
  last_ = {};
  for (const std::string_view state : split_lines(answer.output)) {
    const bool is_a_state = !state.empty() && !contains(state, " ");  // not a warning or a title
    if (is_a_state) ++(state == "PENDING" ? last_.waiting : last_.running);
  }
  return last_;
}

}  // namespace assay
