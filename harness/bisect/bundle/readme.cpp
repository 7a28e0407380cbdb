#include "bisect/bundle/readme.h"

#include "base/text.h"
#include "report/remarks.h"
#include "store/outputs.h"

namespace assay::bisect {
namespace {

std::string indented(const std::vector<std::string>& lines) {
  return lines.empty() ? "    (nothing)\n" : "    " + join(lines, "\n    ") + "\n";
}

std::string end_of_streams(const Capture& run) {
  constexpr size_t kMostLines = 20;
  std::string text;
  for (const OutputFile& file : run.outputs.files) {
    if (is_stream(file.name) && file.size > 0) text += read_tail(file.path, kMostLines) + "\n";
  }
  return indented(last_lines(trim(text), 2 * kMostLines));
}

std::string both_outputs(const ReproducedFault& known) {
  if (known.candidate_runs.empty())
    return "\nThe candidate's build ends with:\n\n" +
           indented(last_lines(ProbeBuilder::log_of(known.candidate.made()), 30));
  const Capture& wrong = known.first_wrong_run();
  std::string text;
  if (const auto comparison = known.expected.check(wrong, known.policy()).comparison;
      comparison && comparison->first) {
    const DifferencePlace& first = *comparison->first;
    text = fmt::format("\nThe first difference, in {}:\n\n", first.output) +
           indented({"- " + first.expected.value_or(""), "+ " + first.actual.value_or("")});
  }
  return text + "\nThe reference's output ends with:\n\n" + end_of_streams(known.reference_run()) +
         "\nThe candidate's output ends with:\n\n" + end_of_streams(wrong);
}

std::string guards_of(const ScriptParts& parts) {
  if (parts.object.empty()) return "";
  return fmt::format("\nAgainst undefined behaviour, interesting.sh has {} and {}.\n",
                     parts.warnings.empty() ? "no warnings" : "the reference's warnings",
                     parts.compile_sanitized.empty()
                         ? "no sanitizers, so read a reduced source before you report it"
                         : "the sanitizers");
}

}  // namespace

std::string bundle_readme(Prober& prober, const BuildUnit& unit, const Answers& answers,
                          const ScriptParts& parts, const Words& files) {
  const ReproducedFault& known = prober.known();
  std::string text =
      fmt::format("{} is at fault in {}: {}\n\n", unit.name,
                  label_of(answers.benchmark, answers.mode), known.fault.description);
  for (const Question question :
       {Question::kCause, Question::kFlag, Question::kFunction, Question::kPass})
    text += render_answer(answers, question);
  for (const auto& [side, record] :
       {std::pair(&known.reference, unit.reference),
        std::pair(&known.candidate, unit.candidate.value_or(Record()))}) {
    text += fmt::format("\nThe {}, {}:\n\n", side == &known.reference ? "reference" : "candidate",
                        side->recipe.variant.name);
    text +=
        indented(
            {to_string(Command{.words = replace_in(record.command({"-c"}, ""), kWork, "build")})}) +
        "\n";
    text += indented(last_lines(
        trim(run_as(prober, *side, record, record.compiler + Words{"--version"}).output), 10));
  }
  return text + both_outputs(known) + guards_of(parts) +
         "\nTo shrink the source:\n\n    cvise ./interesting.sh " +
         to_string(Command{.words = files}) + "\n";
}

}  // namespace assay::bisect
