// What a baseline was made with, so that drift can say what has changed since.
#pragma once

#include <string>
#include <vector>

namespace assay {

// Each field is a text that is only compared and shown. An empty field is unknown, as in an
// imported baseline.
struct Provenance {
  std::string version;  // what the reference's `version` command printed
  std::string env;      // the variables of the variant and the mode
  std::string source;   // a checksum of the source folder
  std::string build;    // the `prepare` and `build` commands
  std::string run;      // the `run` command, with its `dir` and the launcher
  std::string hardware;
};

struct ProvenanceField {
  const char* name;
  std::string Provenance::*value;
};

inline constexpr ProvenanceField kProvenanceFields[] = {
    {"version", &Provenance::version}, {"env", &Provenance::env},
    {"source", &Provenance::source},   {"build", &Provenance::build},
    {"run", &Provenance::run},         {"hardware", &Provenance::hardware},
};

// Stands for a field that is known to be absent, such as the `build` of a rule that has none.
inline constexpr const char* kNotSet = "none";

// One field of a Provenance that differs between the baseline and today.
struct ProvenanceChange {
  std::string what;
  std::string before;
  std::string after;
};

// A source's checksum is "FILES" or "FILES+LINKS". If the saved one has no part for the links, only
// the files are compared.
inline bool is_same_source(const std::string& before, const std::string& after) {
  return before == after || after.starts_with(before + "+");
}

// A field that is unknown in `before` counts as unchanged.
inline std::vector<ProvenanceChange> changes_between(const Provenance& before,
                                                     const Provenance& after) {
  std::vector<ProvenanceChange> changes;
  for (const auto& [name, value] : kProvenanceFields) {
    const bool same = value == &Provenance::source ? is_same_source(before.source, after.source)
                                                   : before.*value == after.*value;
    if (!(before.*value).empty() && !same) {
      changes.push_back({name, before.*value, after.*value});
    }
  }
  return changes;
}

}  // namespace assay
