// The keys that each mapping in a rule or in suite.yaml may have. A test keeps the JSON Schemas
// equal to these lists.
#pragma once

#include <string>
#include <vector>

namespace assay {

using Keys = std::vector<std::string>;

inline Keys joined(Keys keys, const Keys& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

inline const Keys kModeKeys = {
    "source",   "dir",     "link",    "run",          "purpose",   "build",         "env",
    "stdin",    "outputs", "timeout", "max_output",   "normalize", "expect",        "current",
    "baseline", "timer",   "timing",  "skip",         "variants",  "known_failure", "audit",
    "copy",     "run_env", "golden",  "merge_stderr", "repeat",    "allow"};
inline const Keys kRuleKeys = joined(kModeKeys, {"modes", "prepare", "each", "cases"});
inline const Keys kExpectKeys = {"exit",        "skip",      "match", "forbid",
                                 "min_numbers", "allow_nan", "values"};
inline const Keys kTimeoutKeys = {"build", "run"};
inline const Keys kValueKeys = {"match", "below", "above"};
inline const Keys kPinKeys = {"verdict",   "candidates", "why",   "stage",    "match", "within",
                              "signature", "whole",      "modes", "any_case", "pass"};
inline const Keys kAuditKeys = {"mutate", "accept"};
inline const Keys kAcceptanceKeys = {"id", "why"};

inline const Keys kSuiteKeys = {"reference", "candidates",   "variants", "defaults",
                                "keep_runs", "keep_history", "slurm"};
inline const Keys kVariantKeys = {"env",      "version", "gpu",      "launcher", "baselines",
                                  "optional", "each",    "revision", "cache"};
inline const Keys kSlurmKeys = {"shards", "options"};

}  // namespace assay
