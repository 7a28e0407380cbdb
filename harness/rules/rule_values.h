// Readers for the kinds of value that several keys share. Each notes its mistakes through the
// YamlField, and then returns a value that lets the reading go on.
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
// Reads a number of bytes, such as "10 MB" or "1.5 KiB".
uint64_t read_size(const YamlField& field);
AuditRule read_audit(const YamlField& field);

// Reads names, groups and globs, and returns the variants that they pick. With no suite, it returns
// them as they are written.
std::vector<std::string> read_variant_names(const YamlField& field, const Suite* suite);

// Complains if `name` cannot be that of a variable which a rule sets.
void check_variable_name(const YamlField& field, const std::string& name);

// Reads a relative path that stays inside the folder where it starts, and returns its normal form.
std::string read_inner_path(const YamlField& field);

// Complains unless `name` can be the name of a folder.
void check_name(const YamlField& field, const std::string& name);

// Whether the path is absolute, or leads out of its folder through "..".
bool climbs_out(const std::string& path);

}  // namespace assay
