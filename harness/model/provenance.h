// What a baseline was made with, so that drift can say what has changed since.
#pragma once

#include <string>
#include <vector>

namespace assay {

// An empty field is unknown, as in an imported baseline.
struct Provenance {
  std::string version;
  std::string env;
  std::string source;  // a checksum
  std::string build;
  std::string run;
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

struct Changed {
  std::string what;
  std::string before;
  std::string after;
};

// A source's checksum is "FILES" or "FILES+LINKS". One from before links were recorded says nothing
// of them.
inline bool is_same_source(const std::string& before, const std::string& after) {
  return before == after || after.starts_with(before + "+");
}

inline std::vector<Changed> changes_between(const Provenance& before, const Provenance& after) {
  std::vector<Changed> changes;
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
