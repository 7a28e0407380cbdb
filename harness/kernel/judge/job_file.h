// How assay and a judge talk: a job in a file, and messages on the judge's standard output. Each
// message is a line behind the job's token, so neither a launcher nor a solution can add one.
#pragma once

#include <string>
#include <string_view>

#include "kernel/judge/job.h"

namespace assay::kernel {

std::string job_bytes(const Job& job);
Job parse_job(std::string_view bytes);

std::string machine_message(const Job& job, const Machine& machine);
std::string start_message(const Job& job);  // the next evaluation has begun
std::string evaluation_message(const Job& job, const Evaluation& evaluation);
std::string trouble_message(const Job& job, const Trouble& trouble);

// Reads the judge's output up to the first damaged message. Lines without the token are ignored.
JudgeMessages parse_messages(const Job& job, std::string_view output);

}  // namespace assay::kernel
