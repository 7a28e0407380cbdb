#include "model/step.h"

namespace assay {

bool step_fits(const Step& step, Format format) {
  switch (format) {
    case Format::kText:
      return true;
    case Format::kCsv:
      return step.kind != StepKind::kJoin;
    case Format::kJson:
      return step.kind == StepKind::kDropField || (edits_text(step.kind) && step.scope == Scope());
    case Format::kHdf5:
    case Format::kNetcdf:
    case Format::kFortran:
    case Format::kGpuCopies:
      return step.kind == StepKind::kDropField;
    default:
      return false;
  }
}

std::string describe(const Step& step) {
  std::string text(name_of(step.kind));
  if (!step.pattern.empty())
    text += fmt::format(" {}'{}'", step.kind == StepKind::kSort ? "by " : "", step.pattern);
  if (step.following > 0) text += fmt::format(" following {}", step.following);
  if (step.last > 0) text += fmt::format(" last {}", step.last);
  if (step.scope.from) text += fmt::format(" from '{}'", *step.scope.from);
  if (step.scope.until) text += fmt::format(" until '{}'", *step.scope.until);
  if (!step.in.empty()) text += " in " + step.in;
  return text;
}

std::string describe_unclosed_scope(const Step& step) {
  return fmt::format(
      "the scope at {} opened and its until '{}' never matched, so it covers all the rest",
      to_string(step.where), *step.scope.until);
}

std::string describe_reopened_scope(const Step& step) {
  return fmt::format(
      "the scope at {} opened again and its until '{}' did not follow, so it covers all the rest",
      to_string(step.where), *step.scope.until);
}

}  // namespace assay
