#include "base/text.h"
#include "bisect/answers.h"
#include "model/rule.h"

namespace assay::bisect {
namespace {

std::string row(std::string_view title, const std::string& text, const std::string& note = "") {
  return fmt::format("{:<10}{}\n", title, printable(text)) + (note.empty() ? "" : row("", note));
}

std::string skipped_row(const Answers& answers, std::string_view by) {
  for (const Skipped& skipped : answers.skipped) {
    if (skipped.by == by) return row(by, "skipped: " + skipped.reason);
  }
  return "";
}

std::string text_of(const FlagAnswer& flag) {
  const std::string flags = join(flag.flags, " and ");
  return flag.cure.empty() ? flags
                           : fmt::format("{}; adding {} cures it", flags, join(flag.cure, " "));
}

std::string text_of(const FileAnswer& file) {
  if (file.files.empty()) return "none: the link step alone does it";
  return fmt::format("{} ({} of {}){}", join(file.files, ", "), file.files.size(), file.total,
                     file.link ? ", and the link step" : "");
}

std::string text_of(const PassAnswer& pass, const std::optional<FileAnswer>& file) {
  const bool is_named = file && file->files.size() == 1;
  return fmt::format("{}{}{} ({})", pass.name, pass.function ? " on " + *pass.function : "",
                     is_named ? "" : " in " + pass.file, pass.flag);
}

std::string text_of(const LaunchAnswer& launch) {
  std::string what = "it fails on the device";
  if (launch.buffer)
    what =
        fmt::format("buffer {} ({}) differs{} after it", *launch.buffer, format_bytes(launch.bytes),
                    launch.after_tolerated ? " beyond the tolerance" : "");
  if (const auto& element = launch.element)
    what += fmt::format(", first in element {} ({}): {} -> {}", element->index, element->type,
                        element->reference, element->candidate);
  return fmt::format("{} of {}, {}: {}", launch.index, launch.total, launch.kernel, what);
}

std::string note_of(const LaunchAnswer& launch) {
  if (launch.set_aside.empty()) return "";
  return fmt::format("not compared, since they differ between runs of the reference: buffers {}",
                     fmt::join(launch.set_aside, ", "));
}

}  // namespace

std::string describe(const Reduction& reduction) {
  return fmt::format(
      "{}: from {} to {}{}; {}", reduction.file, reduction.lines_before,
      count_of(reduction.lines, "line"), reduction.is_finished ? "" : " when the time was up",
      reduction.is_checked
          ? "it still shows the fault, and the sanitizers find nothing in it"
          : "it still shows the fault, but no sanitizer has checked it, so read it first");
}

std::string render_fault(const Answers& answers) {
  if (!answers.fault)
    return row("fault", fmt::format("none: {}: {}", answers.benchmark, answers.description));
  const std::string label = label_of(answers.benchmark, answers.mode);
  if (answers.fault == FaultKind::kMismatch)
    return row("fault", fmt::format("{}: {} differs from {}: {}", label, answers.candidate,
                                    answers.reference, answers.description));
  return row("fault", fmt::format("{}: {} {}", label, answers.candidate, answers.description));
}

std::string render_answer(const Answers& answers, Question question) {
  const std::string_view title = name_of(question);
  if (question == Question::kCause && answers.cause)
    return row(title,
               fmt::format("{}: {}", name_of(answers.cause->cause), answers.cause->evidence));
  if (question == Question::kFlag && answers.flag)
    return row(title, text_of(*answers.flag), answers.flag->note);
  if (question == Question::kFile && answers.file)
    return row(title, text_of(*answers.file), answers.file->note);
  if (question == Question::kFunction && answers.function)
    return row(title, join(answers.function->functions, "; "), answers.function->note);
  if (question == Question::kPass && answers.pass)
    return row(title, text_of(*answers.pass, answers.file));
  if (question == Question::kLaunch && answers.launch)
    return row(title, text_of(*answers.launch), note_of(*answers.launch));
  return skipped_row(answers, title);
}

std::string render_ending(const Answers& answers) {
  if (!answers.fault) return "";
  std::string text =
      answers.bundle ? row("bundle", *answers.bundle) : skipped_row(answers, "bundle");
  text += answers.reduction ? row("reduce", describe(*answers.reduction))
                            : skipped_row(answers, "reduce");
  text += row("probes", std::to_string(answers.builds));
  if (answers.cause && answers.cause->cause == Cause::kRounding)
    text += row("next", "current: {policy: rounding, why: …}");
  if (answers.cause && answers.cause->cause == Cause::kUndefinedBehaviour)
    text += row("next", "mend that and bisect again, since a compiler's bug may lie behind it");
  return text;
}

}  // namespace assay::bisect
