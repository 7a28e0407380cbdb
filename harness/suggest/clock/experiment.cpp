#include "suggest/clock/experiment.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "suggest/noise/line_values.h"

namespace assay {
namespace {

struct PrintedValue {
  std::string_view text;
  float scale = 1;  // of its unit of time, if it has one
  bool is_number = true;

  bool operator==(const PrintedValue&) const = default;
};

struct KindLine {
  size_t index = 0;
  std::vector<PrintedValue> values;
};

// The lines of one run by their kind, which is what is left of a line without its values, units of
// time and blanks.
using LineKinds = std::unordered_map<std::string, std::vector<KindLine>>;

LineKinds kinds_in(const RunLines& lines) {
  LineKinds kinds;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    if (line.size() > kLongestNoisyLine) continue;
    KindLine read = {index};
    std::string words;
    size_t at = 0;
    for (const LineValue& value : unlabelled_values_on(line)) {
      const SecondsUnit unit =
          value.is_number() ? seconds_unit_at(line.substr(value.span.end)) : SecondsUnit();
      words.append(Span{std::min(at, value.span.begin), value.span.begin}.of(line))
          .append(value.is_number() ? "\1" : "\2");
      read.values.push_back(
          {value.span.of(line), static_cast<float>(unit.seconds), value.is_number()});
      at = value.span.end + unit.size;
    }
    if (read.values.empty()) continue;
    words.append(line.substr(at));
    std::erase_if(words, is_blank);
    kinds[words].push_back(std::move(read));
  }
  return kinds;
}

ValueResponse response_of_value(const ByClock<PrintedValue>& faked,
                                const std::vector<PrintedValue>& real) {
  const std::optional<PrintedValue>& base = faked[kBaseClock];
  const std::optional<PrintedValue>& again = faked[kBaseAgain];
  const bool is_unsteady = base && again && *base != *again;
  const auto rates =
      std::ranges::count_if(kClocksByTick, [&](auto place) { return faked[place].has_value(); });
  if (rates < 2) return {is_unsteady ? Response::kUnsteady : Response::kUnknown};
  const PrintedValue& first =
      **std::ranges::find_if(faked, [](auto& one) { return one.has_value(); });
  const bool is_still =
      std::ranges::all_of(faked, [&](auto& one) { return !one || *one == first; });
  if (is_still) return {Response::kStill};
  if (!first.is_number && is_unsteady) return {Response::kUnsteady};
  if (!first.is_number)
    return {base && faked[kOtherDay] && base != faked[kOtherDay] ? Response::kDate
                                                                 : Response::kTime};

  ByClock<PrintedNumber> numbers;
  bool changes_unit = false;
  for (size_t place = 0; place < faked.size(); ++place) {
    const std::optional<PrintedValue>& printed = faked[place];
    if (!printed) continue;
    numbers[place] = printed_number(printed->text, printed->scale);
    changes_unit = changes_unit || printed->scale != first.scale;
  }
  std::vector<PrintedNumber> real_numbers;
  real_numbers.reserve(real.size());
  for (const PrintedValue& printed : real)
    real_numbers.push_back(printed_number(printed.text, printed.scale));
  const Response response = response_of(numbers, real_numbers);
  if (is_unsteady && response != Response::kTime && response != Response::kRate)
    return {Response::kUnsteady};
  return {response == Response::kOtherwise && !(base && again) ? Response::kUnknown : response,
          changes_unit};
}

struct ColumnCell {
  ValueResponse* found;
  bool is_zero;
};

// Lets the majority decide for the values in one place of one kind of line. Among many values, a
// few fit or miss by chance, and the first of a column of times is often zero.
void settle_column(const std::vector<ColumnCell>& cells) {
  std::map<Response, size_t> counts;
  for (const ColumnCell& cell : cells) ++counts[cell.found->response];
  const size_t otherwise = counts[Response::kOtherwise];
  const size_t unsteady = counts[Response::kUnsteady];
  const bool changes_unit =
      std::ranges::any_of(cells, [](auto& cell) { return cell.found->changes_unit; });
  std::optional<Response> usual;
  for (const Response response : {Response::kTime, Response::kRate, Response::kRatio}) {
    if (2 * counts[response] > cells.size()) usual = response;
  }
  bool is_leading = true;
  for (const auto& [found, is_zero] : cells) {
    Response& response = found->response;
    is_leading = is_leading && is_zero;
    found->changes_unit = changes_unit;
    if (response == Response::kStill) {
      if (usual && is_leading) response = *usual;
    } else if (response == Response::kOtherwise) {
      if (unsteady > 0) response = Response::kUnsteady;
      if (usual && 4 * otherwise <= cells.size()) response = *usual;
    } else if (response != Response::kUnsteady && counts[response] < otherwise) {
      response = Response::kOtherwise;
    }
  }
}

// The lines of this kind in another run. They pair in order, so this is null unless there are
// equally many.
const std::vector<KindLine>* counterparts(const LineKinds& kinds,
                                          const LineKinds::value_type& kind) {
  const auto found = kinds.find(kind.first);
  return found != kinds.end() && found->second.size() == kind.second.size() ? &found->second
                                                                            : nullptr;
}

void add_responses(const LineKinds::value_type& kind, const std::vector<LineKinds>& real,
                   const std::vector<LineKinds>& faked, RunResponses& responses) {
  const auto& [words, lines] = kind;
  std::vector<const std::vector<KindLine>*> in_faked;
  std::vector<const std::vector<KindLine>*> in_real;
  in_faked.reserve(faked.size());
  for (const LineKinds& run : faked) in_faked.push_back(counterparts(run, kind));
  for (const LineKinds& run : real) {
    if (const auto* found = counterparts(run, kind)) in_real.push_back(found);
  }
  for (const KindLine& line : lines) responses[line.index].resize(line.values.size());

  // Bare rows of numbers are one table only while they stand together.
  const bool is_bare = std::ranges::none_of(words, is_letter);
  for (size_t place = 0; place < lines[0].values.size(); ++place) {
    std::vector<ColumnCell> column;
    for (size_t i = 0; i < lines.size(); ++i) {
      if (is_bare && i > 0 && lines[i].index != lines[i - 1].index + 1)
        settle_column(std::exchange(column, {}));
      ByClock<PrintedValue> under_clocks;
      for (size_t clock = 0; clock < in_faked.size(); ++clock) {
        if (in_faked[clock]) under_clocks[clock] = (*in_faked[clock])[i].values[place];
      }
      std::vector<PrintedValue> in_real_runs;
      in_real_runs.reserve(in_real.size());
      for (const auto* run : in_real) in_real_runs.push_back((*run)[i].values[place]);
      ValueResponse& found = responses[lines[i].index][place];
      found = response_of_value(under_clocks, in_real_runs);
      column.push_back({&found, significant_digits(lines[i].values[place].text) == 0});
    }
    settle_column(column);
  }
}

}  // namespace

std::vector<RunResponses> responses_of(const std::vector<RunLines>& real,
                                       const ByClock<RunLines>& faked) {
  std::vector<RunResponses> responses(real.size());
  if (!faked[kBaseClock]) return responses;
  std::vector<LineKinds> real_kinds;
  std::vector<LineKinds> faked_kinds;
  real_kinds.reserve(real.size());
  for (const RunLines& lines : real) real_kinds.push_back(kinds_in(lines));
  for (const auto& lines : faked) faked_kinds.push_back(lines ? kinds_in(*lines) : LineKinds());
  for (size_t run = 0; run < real.size(); ++run) {
    responses[run].resize(real[run].size());
    for (const auto& kind : real_kinds[run])
      add_responses(kind, real_kinds, faked_kinds, responses[run]);
  }
  return responses;
}

}  // namespace assay
