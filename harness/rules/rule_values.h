// The values of single rule keys. Each notes its mistakes through the Field.
#pragma once

#include <string>
#include <vector>

#include "base/yaml_field.h"
#include "model/rule.h"

namespace assay {

Command read_command(const Field& field);
EnvironmentLevel read_env(const Field& field);
std::string read_pattern(const Field& field);
std::vector<Step> read_steps(const Field& field);
std::vector<OutputRule> read_outputs(const Field& field);
uint64_t read_size(const Field& field);
Timer read_timer_rule(const Field& field);
AuditRule read_audit(const Field& field);

// `variants` is null where there is no suite to check the names against.
std::vector<std::string> read_variant_names(const Field& field,
                                            const std::vector<std::string>* variants);
Pin read_pin(const Field& field, const std::vector<std::string>* variants);

// These merge by inner key.
void merge_expectations(const Field& field, Expectations& expect);
void merge_timing(const Field& field, TimingLimits& timing);

// A relative path that stays below where it starts, in its normal form.
std::string read_inner_path(const Field& field);

// Complains unless `name` can be the name of a folder.
void check_name(const Field& field, const std::string& name);

bool climbs_out(const std::string& path);

}  // namespace assay
