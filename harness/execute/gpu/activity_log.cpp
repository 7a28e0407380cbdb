#include "execute/gpu/activity_log.h"

#include <algorithm>
#include <sstream>

#include "base/text.h"
#include "os/files.h"
#include "os/host.h"

namespace assay {
namespace {

constexpr const char* kInjectionVariable = "CUDA_INJECTION64_PATH";

std::string kernel_name(const std::string& symbol) {
  return replace_all(demangled(symbol), "(anonymous namespace)::", "");
}

bool add_log_line(std::string_view line, GpuActivity& activity) {
  std::istringstream fields{std::string(line)};
  std::string kind;
  fields >> kind;
  if (kind == "problem") {
    activity.unobserved = one_line(line.substr(kind.size()));
    return true;
  }
  if (kind == "device") {
    activity.devices.insert(one_line(line.substr(kind.size())));
    return true;
  }
  if (kind == "span") {
    uint64_t first = 0;
    uint64_t last = 0;
    if (!(fields >> first >> last)) return false;
    activity.first_ns = std::min(activity.first_ns, first);
    activity.last_ns = std::max(activity.last_ns, last);
    return true;
  }
  if (kind == "sass") {
    KernelCode code;
    std::string name;
    if (!std::getline(fields >> code.own >> code.functions >> std::ws, name)) return false;
    activity.code[kernel_name(name)].insert(code);
    return true;
  }
  KernelUse use;
  uint64_t nanoseconds = 0;
  if (!(fields >> use.launches >> nanoseconds)) return false;
  use.seconds = static_cast<double>(nanoseconds) / 1e9;
  if (kind == "copies") {
    activity.copy_seconds += use.seconds;
    return true;
  }
  std::string name;
  if (kind != "kernel" ||
      !std::getline(fields >> use.registers >> use.local_bytes >> std::ws, name))
    return false;
  KernelUse& total = activity.kernels[kernel_name(name)];
  total = {total.launches + use.launches, total.seconds + use.seconds,
           std::max(total.registers, use.registers), std::max(total.local_bytes, use.local_bytes)};
  return true;
}

// Takes out the lines that tell of it. They are written at once, so they outlast a crash.
std::optional<LaunchFailure> take_failure(std::vector<std::string_view>& lines) {
  LaunchFailure failure;
  std::erase_if(lines, [&](std::string_view line) {
    const std::string_view kind = line.substr(0, line.find(' '));
    const std::string rest(trim(line.substr(kind.size())));
    if (kind == "suspect") {
      failure.kernels.push_back(rest == "-" ? "a graph" : one_line(kernel_name(rest), 100));
    } else if (kind == "refused" || kind == "faulted") {
      failure.refused = kind == "refused";
      failure.error = one_line(rest);
    } else {
      return false;
    }
    return true;
  });
  return failure.error.empty() ? std::nullopt : std::optional(failure);
}

}  // namespace

fs::path injector_path() { return support_folder() / "libassay_injector.so"; }

std::optional<std::string> inject(Environment& env, const fs::path& folder) {
  if (const auto taken = env.find(kInjectionVariable);
      taken != env.end() && !taken->second.empty()) {
    return fmt::format("another tool has set {}", kInjectionVariable);
  }
  if (!fs::exists(injector_path()))
    return "this assay was built without the CUDA Toolkit's CUPTI headers";
  remove_tree(folder);
  make_folders(folder);
  env[kInjectionVariable] = injector_path().string();
  env[kGpuLogsVariable] = folder.string();
  return std::nullopt;
}

GpuActivity read_activity(const fs::path& folder) {
  constexpr uint64_t kLongestLog = 256'000'000;
  GpuActivity activity;
  for (const std::string& name : list_folder(folder))
    add_activity_log(read_file(folder / name, kLongestLog), activity);
  return activity;
}

void add_activity_log(std::string_view log, GpuActivity& activity) {
  std::vector<std::string_view> lines = split_lines(log);
  if (auto failure = take_failure(lines)) activity.failure = std::move(failure);
  if (lines.empty() || lines.back() != "end") {
    activity.unobserved =
        "a process ended without its exit handlers (by _exit, or killed), so its records were lost";
    return;
  }
  lines.pop_back();
  for (const std::string_view line : lines) {
    if (!add_log_line(line, activity)) activity.unobserved = "the injector's log is damaged";
  }
}

}  // namespace assay
