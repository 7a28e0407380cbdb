#include "suggest/clock/identity.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "compare/steps/pattern.h"

namespace assay {
namespace {

// One piece of one line, by TrialRun.
using PieceTexts = std::array<std::string_view, 3>;
using PieceSpans = std::array<Span, 3>;

struct Identity {
  NoiseKind kind;
  const char* shape;
};

constexpr Identity kHostName = {NoiseKind::kHost, R"([\w.-]+)"};
constexpr Identity kProcessId = {NoiseKind::kProcess, R"(\d+)"};

// A program may cut the name short, or print it in capitals.
bool is_host_name(const PieceTexts& texts) {
  constexpr size_t kShortest = 5;
  return texts[kTrialBase] == texts[kTrialBaseAgain] && texts[kTrialBase] != texts[kTrialChanged] &&
         texts[kTrialChanged].size() >= kShortest &&
         std::string_view(kOtherHost).starts_with(lower_case(texts[kTrialChanged]));
}

bool is_process_id(const PieceTexts& texts, const ProcessIds& ids) {
  for (size_t run = 0; run < texts.size(); ++run) {
    if (!ids[run].contains(std::string(texts[run]))) return false;
  }
  return texts[kTrialBase] != texts[kTrialBaseAgain];
}

// The matches of `piece` that pass the test. Empty unless each run has equally many on that line.
template <class Test>
std::vector<PieceSpans> pieces_where(const PieceTexts& lines, const Pattern& piece,
                                     const Test& test) {
  const std::array found = {piece.captures(lines[0]), piece.captures(lines[1]),
                            piece.captures(lines[2])};
  std::vector<PieceSpans> chosen;
  if (found[0].size() != found[1].size() || found[0].size() != found[2].size()) return chosen;
  for (size_t i = 0; i < found[0].size(); ++i) {
    if (test(PieceTexts{found[0][i].of(lines[0]), found[1][i].of(lines[1]),
                        found[2][i].of(lines[2])}))
      chosen.push_back({found[0][i], found[1][i], found[2][i]});
  }
  return chosen;
}

// The lines with blanks in place of the host's name, whose digits must not be taken for process
// ids.
std::array<std::string, 3> with_blanks_for(const PieceTexts& lines,
                                           const std::vector<PieceSpans>& hosts) {
  std::array<std::string, 3> texts = {std::string(lines[0]), std::string(lines[1]),
                                      std::string(lines[2])};
  for (const PieceSpans& spans : hosts) {
    for (size_t run = 0; run < texts.size(); ++run) {
      const size_t size = spans[run].end - spans[run].begin;
      texts[run].replace(spans[run].begin, size, size, ' ');
    }
  }
  return texts;
}

}  // namespace

std::vector<NoisyLine> find_identities(const std::vector<RunLines>& runs,
                                       const ProcessIds& process_ids) {
  static const Pattern name(R"(\w[\w-]*(?:\.[A-Za-z][\w-]*)*)");
  static const Pattern digits(R"(\d+)");
  std::vector<NoisyLine> found;
  if (runs[0].size() != runs[1].size() || runs[0].size() != runs[2].size()) return found;
  for (size_t index = 0; index < runs[0].size(); ++index) {
    const PieceTexts lines = {runs[0][index], runs[1][index], runs[2][index]};
    if (lines[0] == lines[1] || lines[0].size() > kLongestNoisyLine) continue;
    const std::vector<PieceSpans> hosts = pieces_where(lines, name, is_host_name);
    const auto rest = with_blanks_for(lines, hosts);
    const std::vector<PieceSpans> ids =
        pieces_where({rest[0], rest[1], rest[2]}, digits,
                     [&](const PieceTexts& texts) { return is_process_id(texts, process_ids); });
    std::array<std::vector<LineValue>, 2> shown;
    for (const auto& [identity, pieces] :
         {std::pair(kHostName, &hosts), std::pair(kProcessId, &ids)}) {
      for (const PieceSpans& spans : *pieces) {
        const auto tells_it = [&, kind = identity.kind](const LineValue& value) {
          return value.meaning.noise == kind && value.span.begin <= spans[0].begin &&
                 spans[0].end <= value.span.end;
        };
        if (std::ranges::any_of(values_on(lines[0]), tells_it)) continue;
        for (size_t run = 0; run < shown.size(); ++run)
          shown[run].push_back(
              {.span = spans[run], .shape = identity.shape, .meaning = {.noise = identity.kind}});
      }
    }
    for (size_t run = 0; run < shown.size() && !shown[0].empty(); ++run)
      found.push_back(line_shown_noisy(run, index, lines[run], shown[run]));
  }
  return found;
}

}  // namespace assay
