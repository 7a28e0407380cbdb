#include "suggest/fields.h"

#include <algorithm>
#include <functional>
#include <map>

#include "base/error.h"
#include "base/glob.h"
#include "compare/fields/field_stream.h"
#include "compare/host.h"
#include "compare/steps/mask_mark.h"
#include "judge/compare_outputs.h"
#include "store/outputs.h"
#include "suggest/noise/noise.h"
#include "suggest/noise/words.h"

namespace assay {
namespace {

constexpr size_t kMostDroppedFields = 200;  // of one output

// The fields of one output that one pattern names. Their cells are rewritten as a log with a line
// "label: cell" for each, so that the search for noise in text can judge them.
struct FieldLog {
  std::string label;
  std::map<std::string, Field> fields;  // by name
  OutputSamples lines;                  // none for an array in HDF5 or NetCDF
  bool is_dataset = false;
  std::optional<SuggestedStep> mask;  // if all of it is noise
};

using FieldLogs = std::map<std::string, FieldLog>;  // by pattern

// The `drop_field` pattern for a field. The items of a JSON list share one, so "steps.3.seconds"
// gives "steps.*.seconds".
std::string pattern_for_field(const std::string& name, Format format) {
  if (format != Format::kJson) return name;
  bool in_list = false;
  std::vector<std::string> parts;
  for (const std::string_view key : split(name, '.')) {
    const bool is_index = !key.empty() && std::ranges::all_of(key, is_digit);
    parts.push_back(is_index ? "*" : glob_for(key));
    in_list = in_list || is_index;
  }
  return in_list ? join(parts, ".") : name;
}

void add_cell(std::string& lines, const std::string& label, std::string_view cell) {
  const std::string start = label + ": ";
  const std::string line_end = {kEscape, kNewlineTag};
  lines += start + replace_all(replace_all(cell, "\"", ""), line_end, '\n' + start) + '\n';
}

bool is_scalar(const Section& section) {
  return section.unsupported.empty() && section.element.kind != Element::Kind::kOpaque &&
         std::ranges::all_of(section.shape, [](uint64_t extent) { return extent == 1; });
}

// Adds one run of an output to the logs of its fields. `text_in` picks this run's text in a log.
void add_run(ByteSource& source, const Reading& reading, FieldLogs& logs,
             const std::function<std::string&(OutputSamples&)>& text_in) {
  Input input(source, reading);
  const bool is_dataset = has_datasets(input.format());
  FieldStream stream(input, reading);
  Rows rows;
  Cells cells;
  while (const Section* section = stream.next()) {
    std::map<size_t, FieldLog*> columns;
    for (const size_t column : stream.shown()) {
      const Field& field = section->fields[column];
      FieldLog& log = logs[pattern_for_field(field.name, reading.format)];
      if (log.fields.empty()) log.label = phrase_of_name(field.name);
      if (log.label.empty()) log.label = "field";
      log.fields.try_emplace(field.name, field);
      log.is_dataset = is_dataset;
      columns[column] = &log;
    }
    if (is_dataset && !is_scalar(*section)) continue;
    const Element& element = section->element;
    while (stream.read(1024, rows), rows.count > 0) {
      RowWalk walk(rows.lines);
      for (size_t row = 0; row < rows.count; ++row) {
        if (element.is_text()) stream.split(walk, cells);
        for (const auto& [column, log] : columns) {
          add_cell(text_in(log->lines), log->label,
                   element.is_text()
                       ? std::string(cells[column].text)
                       : element.show(rows.bytes.view().data() + row * element.width));
        }
      }
    }
  }
}

std::unique_ptr<ByteSource> open_sample(const std::string& bytes) {
  return std::make_unique<StringSource>(bytes);
}

std::unique_ptr<ByteSource> open_sample(const OutputFile& file) { return open_output(file); }

template <class Samples>
FieldLogs logs_of(const Samples& output, const Reading& reading) {
  FieldLogs logs;
  for (size_t run = 0; run < output.runs.size(); ++run) {
    add_run(*open_sample(output.runs[run]), reading, logs,
            [&](OutputSamples& lines) -> std::string& {
              lines.runs.resize(output.runs.size());
              return lines.runs[run];
            });
  }
  for (size_t clock = 0; clock < output.faked.size(); ++clock) {
    const auto& sample = output.faked[clock];
    if (!sample) continue;
    add_run(*open_sample(*sample), reading, logs, [&](OutputSamples& lines) -> std::string& {
      std::optional<std::string>& text = lines.faked[clock];
      return text ? *text : text.emplace();
    });
  }
  return logs;
}

// Whether the field could be noise. One that holds still is data, unless it is a single cell that
// is no number, such as a date or a host, or is the process's memory.
bool is_worth_a_look(const FieldLog& log) {
  if (log.lines.runs.empty()) return false;
  const std::string& first = log.lines.runs[0];
  const auto moved = [&](const std::optional<std::string>& run) { return run && *run != first; };
  if (std::ranges::any_of(log.lines.runs, moved) || std::ranges::any_of(log.lines.faked, moved))
    return true;
  if (std::ranges::count(first, '\n') != 1) return false;
  const std::string_view cell = trim(std::string_view(first).substr(log.label.size() + 1));
  return cell.find_first_not_of("0123456789+-.eE") != std::string_view::npos ||
         words(Vocabulary::kOwnMemory).matches(log.label);
}

// Whether the steps hide all of each cell. Punctuation and a unit may be left, but no word or
// number.
bool is_masked_whole(const FieldLog& log, const std::string& run, const std::vector<Step>& steps) {
  static const Pattern punctuation(R"(^[ [:punct:]]*$)");
  Lines block;
  Normalizer(steps).feed(run, true, block);
  for (LineCursor cursor(block); !cursor.at_end();) {
    const ReadableLine line(cursor.take_line());
    if (!line.text().starts_with(log.label)) return false;
    const std::string left = replace_all(line.text().substr(log.label.size()), kReadableMark, "\n");
    for (const std::string_view part : split(left, '\n')) {
      if (!punctuation.matches(part.substr(unit_at(part).size))) return false;
    }
  }
  return true;
}

// By NetCDF's conventions, this attribute lists the commands that made the file, each with its
// date. Its JSON forms keep it under "attributes".
bool is_dated_history(const std::string& name, const FieldLog& log) {
  static const Pattern history(R"((?i)(?:@|\battributes\.)history(?:_of_appended_files)?$)");
  static const Pattern figure(any_of_words(Vocabulary::kResult) + R"((?: is| of)?[ :=]+[-+.]?\d|)" +
                              any_of_words(Vocabulary::kVerdict) +
                              R"(|\b(?:con|di)verged\b| = +[-+.]?\d|: +[-+]?\d*\.\d)");
  const ByClock<std::string>& faked = log.lines.faked;
  return history.matches(name) && faked[kBaseClock] && faked[kOtherDay] &&
         faked[kBaseClock] != faked[kOtherDay] &&
         !figure.matches(replace_all(lower_case(log.lines.runs[0]), "\n", " "));
}

// A step whose `why` says how the field is known to be noise. Nothing unless all of it is noise.
std::optional<SuggestedStep> mask_for(const std::string& name, const FieldLog& log) {
  if (!is_worth_a_look(log)) return std::nullopt;
  const Suggestion found = suggest_steps({log.lines}, {});
  if (found.steps.empty() || found.unexplained_count > 0) return std::nullopt;
  if (is_dated_history(name, log))
    return SuggestedStep{
        {.why = "the dated list of commands that made the file; it follows the clock"}};
  // In such a file "time" is nearly always that of the problem, so a label is not enough.
  if (log.is_dataset && !std::ranges::all_of(found.steps, &SuggestedStep::by_clock))
    return std::nullopt;
  const std::vector<Step> steps = found.plain_steps();
  const auto is_hidden = [&](const std::string& run) { return is_masked_whole(log, run, steps); };
  return std::ranges::all_of(log.lines.runs, is_hidden) ? std::optional(found.steps[0])
                                                        : std::nullopt;
}

// Whether the step would also drop a field that is not noise.
bool hides_a_result(const Step& step, const FieldLogs& logs) {
  const auto is_hidden = [&](const auto& entry) { return entry.second.is_named(step.pattern); };
  return std::ranges::any_of(logs, [&](const auto& entry) {
    return !entry.second.mask && std::ranges::any_of(entry.second.fields, is_hidden);
  });
}

// Leaves out each step that another one covers. The files of one glob give the same steps, and
// "runs.*.time" covers "runs.*.parts.*.time".
std::vector<SuggestedStep> without_needless(const std::vector<SuggestedStep>& steps) {
  const auto covers = [](const SuggestedStep& wide, const SuggestedStep& narrow) {
    return wide.step.in == narrow.step.in && name_matches(wide.step.pattern, narrow.step.pattern);
  };
  std::vector<SuggestedStep> needed;
  for (const SuggestedStep& next : steps) {
    if (std::ranges::any_of(needed, [&](auto& kept) { return covers(kept, next); })) continue;
    std::erase_if(needed, [&](auto& kept) { return covers(next, kept); });
    needed.push_back(next);
  }
  return needed;
}

}  // namespace

std::vector<SuggestedStep> suggest_dropped_fields(
    const std::vector<OutputSamples>& outputs, const CheckSpec& spec,
    const std::map<std::string, DatasetSamples>& datasets) {
  std::map<std::string, FieldLogs> by_output;
  std::vector<SuggestedStep> steps;
  for (const OutputSamples& output : outputs) {
    const size_t most = steps.size() + kMostDroppedFields;
    const Reading reading = reading_of(output.name, spec, output.paths);
    const auto dataset = datasets.find(output.name);
    const bool is_dataset = dataset != datasets.end();
    if (!is_dataset && (reading.format == Format::kText || output.runs.empty())) continue;
    try {
      by_output.emplace(output.name,
                        is_dataset ? logs_of(dataset->second, reading) : logs_of(output, reading));
    } catch (const BadOutput&) {
      continue;  // the comparison of the runs will say what is wrong with it
    } catch (const MissingLibrary&) {
      continue;
    }
    for (auto& [pattern, log] : by_output.at(output.name)) {
      if (pattern.empty() || steps.size() == most) continue;
      log.mask = mask_for(pattern, log);
      if (!log.mask) continue;
      steps.push_back({{.kind = StepKind::kDropField,
                        .pattern = pattern,
                        .in = outputs.size() > 1 ? output.declared_as : "",
                        .why = log.mask->step.why},
                       log.mask->guess});
    }
  }
  std::erase_if(steps, [&](const SuggestedStep& suggested) {
    return std::ranges::any_of(outputs, [&](const OutputSamples& output) {
      const auto logs = by_output.find(output.name);
      return spec.step_applies(suggested.step, output.name) &&
             (logs == by_output.end() || hides_a_result(suggested.step, logs->second));
    });
  });
  return without_needless(steps);
}

}  // namespace assay
