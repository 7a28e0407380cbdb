// The judge: a process, under the launcher if there is one, that evaluates solutions on some
// workloads. For each it runs the reference and then each solution in workers of their own, and
// compares outside them, so no solution shares a process with the answers or with its verdict.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace assay::kernel {

// Removes the file before any worker starts. `say` takes each message for assay.
void judge_job(const std::filesystem::path& job_file,
               const std::function<void(const std::string&)>& say);

}  // namespace assay::kernel
