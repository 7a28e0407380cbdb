// The values of single rule keys. Each notes its mistakes through the YamlField.
#pragma once

#include <string>
#include <vector>

#include "base/yaml_field.h"
#include "model/rule.h"
#include "model/suite.h"

namespace assay {

Command read_command(const YamlField& field);
EnvironmentLevel read_env(const YamlField& field);
std::string read_pattern(const YamlField& field);
uint64_t read_size(const YamlField& field);
AuditRule read_audit(const YamlField& field);

// Names, groups and globs, as the variants that they pick. With no suite they stay as written.
std::vector<std::string> read_variant_names(const YamlField& field, const Suite* suite);

// Complains if `name` cannot be that of a variable which a rule sets.
void check_variable_name(const YamlField& field, const std::string& name);

// A relative path that stays below where it starts, in its normal form.
std::string read_inner_path(const YamlField& field);

// Complains unless `name` can be the name of a folder.
void check_name(const YamlField& field, const std::string& name);

bool climbs_out(const std::string& path);

}  // namespace assay
