#include "judge/signature/messages.h"

#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <deque>
#include <map>
#include <span>

#include "base/text.h"

namespace assay {
namespace {

// What a line of a log says. Of each kind, the first line counts.
enum class LineKind {
  kNothing,     // it only looks like one of the others
  kCrashPlace,  // that a compiler crashed, and where
  kCrash,       // that it crashed, and how
  kCrashHint,   // only that it crashed
  kAssertion,   // the place, if a compiler crashed
  kFrame,       // likewise
  kPass,        // likewise
  kError,
  kDetail,      // of a run's error
  kLastResort,  // an error that mostly follows from another
};

struct MessageRow {
  LineKind kind;
  const char* pattern;  // from the start of a line; "@ " is a place or a program, as in "a.c:3: "
  const char* text = R"(\1)";
};

// The first row that matches a line decides.
constexpr MessageRow kBuildRows[] = {
    // Quoted source, remarks, and frames of the signal handler.
    {LineKind::kNothing, R"(\d*\+* *\|)"},
    {LineKind::kNothing, R"((?:@ )?(?:[Ww]arning|note|remark)\b)"},
    {LineKind::kNothing,
     R"((?:#?\d+ |0x|/).*(?:PrintStackTrace|SignalHandler|CleanupOnSignal|CrashRecovery|__restore_rt|)"
     R"(\b(?:g?signal|raise|abort|fancy_abort|crash_signal|internal_error)\b|pthread_kill|__assert_|)"
     R"(diagnostic_|llvm_unreachable|report_fatal_error|/libc\.so))"},

    // GCC, gfortran and pcc.
    {LineKind::kNothing, R"(@ compiler error: too many errors)"},
    {LineKind::kCrashPlace, R"(@ internal compiler error: (.*\bin \S.*, at \S+:\d+))"},
    {LineKind::kCrashPlace,
     R"(@ (?:internal compiler|fatal) error: (.* signal terminated program \S+|\S+ terminated with signal \d+))"},
    {LineKind::kCrash, R"(@ (?:internal )?compiler error: (.*))"},
    {LineKind::kCrashHint, R"((major internal compiler error))"},
    {LineKind::kFrame, R"(0x[0-9a-f]+ ([A-Za-z_][^(]*))", R"(in \1)"},
    {LineKind::kPass, R"(during (\w+ pass: \S+))", R"(during \1)"},

    // Clang and LLVM.
    {LineKind::kCrashPlace, R"((?:@ )?(?:fatal )?error: (error in backend: .*))"},
    {LineKind::kCrashPlace, R"((LLVM ERROR: .*|UNREACHABLE executed at .*))"},
    {LineKind::kCrashHint, R"(PLEASE submit a bug report)", ""},
    {LineKind::kCrash,
     R"(@ error: unable to execute command: (Segm.*|Abort.*|Kill.*|Bus.*|Illegal.*))"},
    {LineKind::kCrashHint, R"(@ error: .*command failed due to signal)", ""},
    {LineKind::kAssertion, R"(@ ([^:]+):\d+: .*: (Assertion .* failed))", R"(\2, at \1)"},
    {LineKind::kFrame, R"(#?\d+ +(?:\S+ +)?0x[0-9a-f]+ ([A-Za-z_][^(]*))", R"(in \1)"},
    {LineKind::kFrame, R"(/\S+\((\w+)\+0x)", R"(in \1)"},
    {LineKind::kPass, R"(\d+\.\s+Running pass (['"].*?['"]) on function)", R"(during the pass \1)"},

    // nvcc and its stages.
    {LineKind::kCrashPlace, R"(nvcc error +: (.* died (?:due to signal|with status) \w+))"},
    {LineKind::kCrashPlace,
     R"((?:@ |ptxas fatal +: )[Ii]nternal (?:error|Compiler Error)[^:]*: (.*))"},
    {LineKind::kError,
     R"((?:ptxas|nvcc|nvlink|fatbinary)\b[^:]*(?:error|fatal) +: (.*?)(?: in '\S+'.*)?$)"},

    // What make, a shell or a driver says of a stage that died.
    {LineKind::kCrash,
     R"((?:\S*make\S*: \*\*\* \[.*\] |.*: line \d+: +\d+ )?(Segmentation fault|Aborted|Bus error|)"
     R"(Illegal instruction|Floating point exception|Killed)(?: |$))"},

    // Linkers.
    {LineKind::kLastResort, R"(@ error: (ld returned|linker command failed))", "the linker failed"},
    {LineKind::kError, R"(.*: ((?:undefined reference to|multiple definition of) .*?')(?:;|$))"},
    {LineKind::kError, R"(.*: (cannot find -l[^\s:]+|relocation truncated to fit: \w+))"},

    // Errors of compilers and assemblers.
    {LineKind::kLastResort, R"(error: (?:\S*/)?(\S+ terminated with status \d+))"},
    {LineKind::kLastResort, R"((#error .*))"},
    {LineKind::kError, R"((?:@ )?(?:[Ff]atal |catastrophic )?[Ee]rror(?: #\d+(?:-D)?)?: (.*))"},
    {LineKind::kError, R"(@ (sorry, unimplemented: .*))"},
    {LineKind::kError, R"(\S+, line \d+: (.*))"},

    // Build tools.
    {LineKind::kError, R"((?:.*: )?(\S+: (?:command )?not found)$)"},
    {LineKind::kLastResort, R"(CMake Error at \S+ \((\w+)\))", R"(CMake error in \1)"},
    {LineKind::kLastResort, R"(CMake Error: (.*))"},
    {LineKind::kLastResort,
     R"(\S*make\S*: (?:\*\*\* (No rule to make target [^,]*)|(\S+: No such file.*)))", R"(\1\2)"},
};

constexpr MessageRow kRunRows[] = {
    {LineKind::kError, R"((?:.*[:\]] )?(Assertion .* failed))"},
    {LineKind::kError, R"((Assertion failed: .*?)(?:, function .*| \(\S+: .*)?$)"},
    {LineKind::kError, R"(.*: (error while loading shared libraries: [^:]+))"},
    {LineKind::kError, R"(.*: (undefined symbol: \S+|version .*? not found))"},
    {LineKind::kError, R"((terminate called after throwing an instance of .*))"},
    {LineKind::kDetail, R"(what\(\): +(.*))", R"(: \1)"},
    {LineKind::kError, R"((Fortran runtime error: .*))"},
    {LineKind::kError, R"(SUMMARY: (\w+Sanitizer: [a-zA-Z-]+))"},
    {LineKind::kError, R"(\*\*\* (.* detected) \*\*\*)"},
    {LineKind::kError,
     R"(((?:free|malloc|realloc|munmap_chunk)\(\): .*|double free or corruption))"},
};

// Finds the first line of each kind in a log. May be used from several threads.
class MessageTable {
 public:
  explicit MessageTable(std::span<const MessageRow> rows)
      : rows_(rows), all_(RE2::Latin1, RE2::ANCHOR_START) {
    for (const MessageRow& row : rows) {
      const std::string pattern = replace_all(row.pattern, "@ ", R"([^:]*(?::\d+)*: )");
      all_.Add(pattern, nullptr);
      each_.emplace_back("^(?:" + pattern + ")", RE2::Latin1);
    }
    all_.Compile();
  }

  std::map<LineKind, std::string> read(std::string_view log) const {
    constexpr size_t kLongestLine = 2000;
    const std::string plain = without_colours(log);
    const std::vector<std::string_view> lines = split_lines(plain);
    std::map<LineKind, std::string> found;
    std::vector<int> matches;
    for (size_t i = 0; i < lines.size(); ++i) {
      const std::string line(trim(lines[i]).substr(0, kLongestLine));
      const bool is_quoted_source = i + 1 < lines.size() && is_caret_line(lines[i + 1]);
      if (is_quoted_source || !all_.Match(line, &matches)) continue;
      const auto first = static_cast<size_t>(std::ranges::min(matches));
      if (const auto [entry, is_new] = found.try_emplace(rows_[first].kind); is_new)
        RE2::Extract(line, each_[first], rows_[first].text, &entry->second);
    }
    return found;
  }

 private:
  static bool is_caret_line(std::string_view line) {
    return line.find_first_not_of(" \t~^") == line.npos && contains(line, "^");
  }

  std::span<const MessageRow> rows_;
  RE2::Set all_;
  std::deque<RE2> each_;
};

}  // namespace

BuildMessage message_of_build(std::string_view log) {
  static const MessageTable table(kBuildRows);
  std::map<LineKind, std::string> found = table.read(log);
  const auto first_of = [&](std::initializer_list<LineKind> kinds) {
    for (const LineKind kind : kinds) {
      if (found.contains(kind)) return found[kind];
    }
    return std::string();
  };
  if (found.contains(LineKind::kCrashPlace)) return {true, found[LineKind::kCrashPlace]};
  if (!found.contains(LineKind::kCrash) && !found.contains(LineKind::kCrashHint))
    return {false, first_of({LineKind::kError, LineKind::kLastResort})};
  std::string place = first_of({LineKind::kAssertion, LineKind::kFrame, LineKind::kPass});
  if (place.starts_with("in _Z")) {
    const std::string function = demangled(place.substr(3));
    place = "in " + function.substr(0, function.find('('));
  }
  return {true,
          std::string(trim(first_of({LineKind::kCrash, LineKind::kCrashHint}) + " " + place))};
}

std::string message_of_run(std::string_view log) {
  static const MessageTable table(kRunRows);
  std::map<LineKind, std::string> found = table.read(log);
  return found.contains(LineKind::kError) ? found[LineKind::kError] + found[LineKind::kDetail] : "";
}

}  // namespace assay
