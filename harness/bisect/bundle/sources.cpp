#include "bisect/bundle/sources.h"

#include <algorithm>

#include "base/text.h"

namespace assay::bisect {
namespace {

// Splits the flags into those that preprocessing uses up, such as -I and -D, and the others.
std::pair<Words, Words> split_options(const Record& record) {
  std::pair<Words, Words> parts;
  const Words& options = record.options;
  for (size_t at = 0; at < options.size();) {
    const bool is_passed_on = options[at] == "-Xclang" && at + 3 < options.size() &&
                              options[at + 1].starts_with("-include");
    const size_t size =
        std::min<size_t>(is_passed_on ? 4 : 1 + takes_argument(options[at]), options.size() - at);
    const bool is_used_up =
        is_passed_on ||
        std::ranges::any_of(std::array{"-I", "-D", "-U", "-i", "-J", "-cpp"},
                            [&](const char* start) { return options[at].starts_with(start); });
    for (size_t i = 0; i < size; ++i)
      (is_used_up ? parts.first : parts.second).push_back(options[at++]);
  }
  return parts;
}

std::string text_of(const BuiltSide& side, const Record& record) {
  return read_file(replace_all(record.source_path(), kWork, side.made().parent.string()),
                   kLargestObject);
}

// Nothing for CUDA, whose source is preprocessed once for the host and once for each device.
std::optional<std::string> preprocessed(Prober& prober, const BuiltSide& side,
                                        const Record& record) {
  const std::string ending = fs::path(record.source).extension();
  if (ending == ".cu" || record.language.starts_with("cu")) return std::nullopt;
  if (is_fortran(record.source) && ending == lower_case(ending) &&
      std::ranges::count(record.options, "-cpp") == 0)
    return text_of(side, record);
  const fs::path file = prober.builder().new_path("code");
  if (!run_as(prober, side, record, record.command({"-E", "-P"}, file)).succeeded)
    return std::nullopt;
  return read_file(file, kLargestObject);
}

bool is_c(const Record& record) {
  return record.language == "c" || (record.language.empty() && record.source.ends_with(".c") &&
                                    !contains(join(record.compiler, " "), "++"));
}

// The compiler with all its flags, for a source that is not preprocessed. Folders of headers are
// made absolute, since the script compiles in another folder.
Words as_in_build(const Record& record) {
  const auto whole = [&](const std::string& path) {
    return path.starts_with('/') || path.starts_with(kWork) ? path : record.folder + "/" + path;
  };
  Words words = record.options;
  for (size_t at = 0; at < words.size(); ++at) {
    const bool takes_folder =
        words[at] == "-I" || words[at] == "-isystem" || words[at] == "-iquote";
    if (takes_folder && at + 1 < words.size()) {
      words[at + 1] = whole(words[at + 1]);
    } else if (words[at].starts_with("-I")) {
      words[at] = "-I" + whole(words[at].substr(2));
    }
  }
  return record.compiler + Words{"-I" + fs::path(record.source_path()).parent_path().string()} +
         words;
}

}  // namespace

std::vector<SourceForm> source_forms(Prober& prober, const BuildUnit& unit) {
  const ReproducedFault& known = prober.known();
  const Record& reference = unit.reference;
  const Record candidate = unit.candidate.value_or(Record());
  const fs::path name = fs::path(unit.name).filename();
  const std::string stem = name.stem();
  const std::string ending = is_fortran(unit.name) ? lower_case(name.extension().string()) : ".i";
  const std::array texts = {preprocessed(prober, known.reference, reference),
                            preprocessed(prober, known.candidate, candidate)};
  const std::array compile = {reference.compiler + split_options(reference).second,
                              candidate.compiler + split_options(candidate).second};
  const Words language =
      is_fortran(unit.name) || is_c(candidate) ? Words() : Words{"-x", "c++-cpp-output"};

  std::vector<SourceForm> forms;
  for (const auto& text : {texts[1], texts[0] == texts[1] ? std::nullopt : texts[0]}) {
    if (text) forms.push_back({{stem + ending, stem + ending}, {*text, *text}, compile, language});
  }
  const std::string as_written = text_of(known.candidate, candidate);
  forms.push_back({{name, name},
                   {as_written, as_written},
                   {as_in_build(reference), as_in_build(candidate)},
                   candidate.language.empty() ? Words() : Words{"-x", candidate.language},
                   true});
  if (!texts[0] || !texts[1] || texts[0] == texts[1]) return forms;
  // A text for each side shows what a macro did, so it comes before the source as it is written.
  // Where only the compilers' own headers differ, it comes last.
  const bool macros_differ = split_options(reference).first != split_options(candidate).first;
  forms.insert(forms.end() - (macros_differ ? 1 : 0),
               {{stem + ".reference" + ending, stem + ".candidate" + ending},
                {*texts[0], *texts[1]},
                compile,
                language});
  return forms;
}

}  // namespace assay::bisect
