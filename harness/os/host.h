// The machine that assay runs on, and its own place on it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/environment.h"

namespace assay {

const Environment& caller_environment();

// The current folder when this was first called, which is before -C. Empty if that was gone.
const std::filesystem::path& starting_folder();

// Finds a program by the PATH in `env`.
std::optional<std::filesystem::path> find_program(const std::string& name, const Environment& env);

// The cores that this process may use, and has the quota for.
size_t core_count();

std::string cpu_model();
std::string host_name();

// "2026-01-31T08:15:00Z".
std::string utc_now();

// "2026-01-31T08:15:00.123456Z".
std::string utc_now_precisely();

// "20260131-081500-4f2a9c": sorts by time, and differs between two that start in one second.
std::string new_id();
bool is_id(std::string_view text);

// Whether `id` was made in an earlier second than `other`.
bool is_older_id(std::string_view id, std::string_view other);

std::filesystem::path own_program();

// lib/assay, which holds the libraries that assay injects and the programs that it starts. It is
// found from the program's own path, so a build or an installed tree can be moved.
std::filesystem::path support_folder();

}  // namespace assay
