#include "judge/warnings.h"

#include <algorithm>

#include "base/text.h"
#include "execute/through.h"
#include "judge/expectations.h"
#include "store/outputs.h"

namespace assay {

std::vector<Warning> output_warnings(const Inspection& reference, const Inspection* candidate) {
  std::vector<Warning> warnings;
  if (!candidate || !why_scopes_spoil(reference.scopes, candidate->scopes)) {
    for (const auto& [output, step] : reference.scopes.reopened)
      add_once(warnings, {WarningKind::kOpenScope,
                          printable(describe_reopened_scope(*step) + "; narrow its 'from'"),
                          to_string(step->where)});
  }
  std::vector<std::string> emptied = reference.emptied;
  if (candidate)
    std::ranges::copy_if(
        candidate->emptied, std::back_inserter(emptied),
        [&](const std::string& name) { return std::ranges::count(reference.emptied, name) == 0; });
  if (!emptied.empty()) {
    warnings.push_back(
        {WarningKind::kEmptiedOutput,
         fmt::format(
             "the steps remove all of {}, so nothing in it is compared; limit them with 'in'",
             one_line(join(emptied, ", ")))});
  }
  return warnings;
}

Warning overflow_warning(const std::string& output, const std::string& place) {
  return {
      WarningKind::kOverflow,
      fmt::format("a number has overflowed ({}), so a wrong value would agree too; print it with "
                  "more room, or mask it if it is no result",
                  one_line(output + ", " + place))};
}

std::optional<Warning> uncompared_file_warning(const Capture& reference, const Capture& candidate,
                                               const std::optional<Capture>& rerun,
                                               const CheckSpec& spec) {
  for (const auto& [name, checksum] : reference.other_files) {
    const auto wrote_it_too = [&, &name = name, &checksum = checksum](const Capture& other) {
      const auto file = other.other_files.find(name);
      return file != other.other_files.end() && file->second == checksum;
    };
    if (wrote_it_too(candidate) || (rerun && !rerun->failure && !wrote_it_too(*rerun))) continue;
    std::vector<std::string> outputs;
    for (const OutputRule& rule : spec.outputs) outputs.push_back(rule.file);
    outputs.push_back(name);
    return Warning{WarningKind::kUncomparedFile,
                   printable(fmt::format(
                       "few numbers were compared, and the file '{}' differs between "
                       "the sides but is no output. If it holds a result, write outputs: [{}]",
                       name, join(outputs, ", ")))};
  }
  return std::nullopt;
}

std::optional<Warning> thin_output_warning(const Inspection& reference, const CheckSpec& spec) {
  if (spec.expect.min_numbers || !reference.only_integers || reference.numbers >= kThinOutput)
    return std::nullopt;
  return Warning{WarningKind::kThinOutput,
                 fmt::format("all that agreed is {}, which may be just the program's "
                             "settings; if that is the result, set expect.min_numbers",
                             count_of(reference.numbers, "integer"))};
}

std::optional<Warning> sanitizer_warning(const Capture& capture, bool streams_are_merged) {
  const char* const stream = streams_are_merged ? kStdout : kStderr;
  const OutputFile* const file = raw_stream(capture, stream);
  if (!file || file->size == 0) return std::nullopt;
  thread_local const Pattern report(
      R"((?:\d|>|\)): runtime error: |(?:ERROR|WARNING|SUMMARY): \w+Sanitizer|^=+ ERROR SUMMARY: [1-9]|^==\d+== ERROR SUMMARY: [1-9])");
  const auto line = find_line(report, stream, *open_output(*file));
  if (!line) return std::nullopt;
  return Warning{WarningKind::kSanitizer,
                 printable(fmt::format("a sanitizer reports a fault in {} ({}); fix that fault",
                                       capture.variant, *line)),
                 capture.variant};
}

}  // namespace assay
