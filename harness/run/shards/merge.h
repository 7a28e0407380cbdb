// This folder spreads a run over machines. Start here, where the reports of its shards are joined
// into one. slurm.cpp runs the shards as a Slurm job array (job_array.h), and then joins them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/report.h"

namespace assay {

struct ShardReport {
  std::string file;
  Report report;
};

ShardReport read_shard(const std::string& file);

// Throws an Error for a shard that is repeated or belongs to another run. The id depends only on
// the shards, so merging them twice gives one run.
Report join_shards(std::vector<ShardReport> shards);

// Also refuses a set that is not complete.
Report merge_files(const std::vector<std::string>& files);

bool holds_a_shard(const std::string& file);

// Throws an Error if the history has one of its shards in a run with other shards than these.
void refuse_used_shards(const Report& merged, const std::optional<std::string>& state);

// Records the run in the project's history, or in that of --state, and returns where. Outside a
// project there may be neither.
std::optional<std::filesystem::path> record_merged_run(Report& report,
                                                       const std::optional<std::string>& state);

}  // namespace assay
