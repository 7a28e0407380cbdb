#include "model/hide_secrets.h"

namespace assay {
namespace {

class SecretHider {
 public:
  explicit SecretHider(const Secrets& secrets) : secrets_(secrets) {}

  template <class... Parts>
  void in_all(Parts&... parts) const {
    (in(parts), ...);
  }

 private:
  template <class Part>
  void in(std::optional<Part>& part) const {
    if (part) in(*part);
  }
  template <class Part>
  void in(std::vector<Part>& parts) const {
    for (Part& part : parts) in(part);
  }

  void in(std::string& text) const { text = secrets_.hidden(text); }
  void in(Warning& warning) const { in(warning.message); }
  void in(ProvenanceChange& change) const { in_all(change.before, change.after); }
  void in(FieldFigures& field) const { in_all(field.name, field.note, field.worst); }
  void in(DifferencePlace& place) const {
    in_all(place.expected, place.actual, place.field);
    if (place.values) in_all(place.values->first, place.values->second);
  }
  void in(DiffLine& line) const {
    // The marks would no longer fit.
    if (!secrets_.find_in(line.text).empty()) line.marks.clear();
    in(line.text);
  }
  void in(Comparison& comparison) const {
    in_all(comparison.first, comparison.worst, comparison.note, comparison.diff, comparison.fields);
    if (auto& replacement = comparison.replacement) in_all(replacement->before, replacement->after);
  }

  const Secrets& secrets_;
};

}  // namespace

void hide_secrets(const Secrets& secrets, Result& result) {
  if (secrets.empty()) return;
  SecretHider(secrets).in_all(result.reason, result.signature, result.log, result.suggestion,
                              result.warnings, result.clues.suspicions, result.changed,
                              result.current, result.baseline, result.rerun,
                              result.candidate_baseline);
}

}  // namespace assay
