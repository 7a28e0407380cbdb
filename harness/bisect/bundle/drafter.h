// Writes a bundle's script, with as many guards against undefined behaviour as its source allows. A
// reducer heads straight for that unless they stop it. A guard that fires on the source as it is
// now would reject everything, so it is left out.
#pragma once

#include <string>

#include "bisect/bundle/script.h"
#include "bisect/bundle/sources.h"

namespace assay::bisect {

class Drafter {
 public:
  Drafter(Prober& prober, const Unit& unit, fs::path draft, ScriptParts parts)
      : prober_(prober),
        known_(prober.known()),
        unit_(unit),
        draft_(std::move(draft)),
        parts_(std::move(parts)) {}

  // Puts the source into the draft, and takes it out again unless the script finds the fault in it.
  bool shows_fault_in(const SourceForm& form);

  const ScriptParts& parts() const { return parts_; }
  const std::string& last_output() const { return last_output_; }

 private:
  void add_warnings(const SourceForm& form, CompilerFamily family);
  void add_sanitizers(const SourceForm& form);
  void write_script() const;
  bool passes();
  bool keep_if_it_passes(const ScriptParts& before);

  Prober& prober_;
  const Case& known_;
  const Unit& unit_;
  fs::path draft_;
  ScriptParts parts_;
  std::string last_output_;
};

}  // namespace assay::bisect
