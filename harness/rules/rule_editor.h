// Adds to a rule file, and leaves its comments, layout, line ends and encoding as they are.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "model/rule.h"
#include "model/step.h"

namespace assay {

// Returns the file's bytes with `additions`, which are maps of maps that end in lists. The items of
// each list go to the end of the list under the same keys in the file, and missing keys are added.
// The result has been parsed, and found to differ in nothing else. Throws an Error if no such edit
// is found, as when an alias shares the list.
std::string with_additions(std::string bytes, const std::string& file, const Json& additions);

// The same for adding steps to the `normalize` under the keys of `path`, such as {"modes",
// "small"}.
std::string with_steps_under(std::string_view bytes, const std::string& file,
                             const std::vector<std::string>& path, const std::vector<Step>& steps);

// The key under `cases` that reaches this case of a rule and no other. `all_names` are those of the
// project's benchmarks. A key is read as a group or a glob too, so the key of "q*" is "q[*]", and
// that of "x" is "[x]" if there is a case "x/y".
std::string case_key(const Benchmark& benchmark, const std::set<std::string>& all_names);

// Replaces the file's contents. It keeps the file's permissions, and any link that leads to it.
void rewrite_rule_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace assay
