// Writes a bundle's script, with as many guards against undefined behaviour as its source allows.
// Without guards, a reducer soon turns the source into an undefined program. A guard that already
// fires on the original source would reject everything, so it is left out.
#pragma once

#include <string>

#include "bisect/bundle/script.h"
#include "bisect/bundle/sources.h"

namespace assay::bisect {

class Drafter {
 public:
  Drafter(Prober& prober, const BuildUnit& unit, fs::path draft, ScriptParts parts)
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
  // Writes the script and runs it. Returns whether it finds the fault.
  bool passes();
  // Goes back to the parts `before` if the script no longer finds the fault.
  bool keep_if_it_passes(const ScriptParts& before);

  Prober& prober_;
  const ReproducedFault& known_;
  const BuildUnit& unit_;
  fs::path draft_;
  ScriptParts parts_;
  std::string last_output_;
};

}  // namespace assay::bisect
