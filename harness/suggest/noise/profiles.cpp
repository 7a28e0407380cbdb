#include "suggest/noise/profiles.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <span>

#include "suggest/clock/response.h"

namespace assay {
namespace {

// The rows of one table in one run.
struct Profile {
  const RunLines* run = nullptr;
  std::span<NoisyLine> rows;

  size_t width() const { return rows[0].read.values.size(); }
  std::string_view text(const NoisyLine& row, size_t column) const {
    return row.read.values[column].span.of((*run)[row.index]);
  }

  template <class Test>
  bool mostly(size_t column, const Test& test) const {
    const auto count =
        std::ranges::count_if(rows, [&](auto& row) { return test(row.read.values[column]); });
    return 2 * count > std::ssize(rows);
  }

  bool holds_times(size_t column) const {
    return mostly(column, [](auto& value) { return value.meaning.noise == NoiseKind::kTime; });
  }

  // Whether the column is a fixed multiple of the column `times`, to within the rounding of both.
  // At least two rows must be precise enough to have shown otherwise.
  bool is_in_proportion(size_t column, size_t times) const {
    double least = 0;
    double most = std::numeric_limits<double>::infinity();
    size_t telling = 0;
    for (const NoisyLine& row : rows) {
      const PrintedNumber share = printed_number(text(row, column));
      const PrintedNumber time = printed_number(text(row, times));
      if (!std::isfinite(share.value) || !std::isfinite(time.value)) return false;
      const double slack = share.unit > 0 ? share.unit : 1;
      least = std::max(least, (share.value - slack) / (time.value + time.unit));
      if (time.value > time.unit)
        most = std::min(most, (share.value + slack) / (time.value - time.unit));
      telling += share.value > slack && time.value > time.unit ? 1 : 0;
    }
    return least <= most && telling >= 2;
  }

  std::vector<std::string_view> cells(size_t column) const {
    std::vector<std::string_view> all;
    for (const NoisyLine& row : rows) all.push_back(text(row, column));
    return all;
  }
};

// Each table that all runs have, with one Profile for each run. Tables are matched by their size:
// the n-th with this many rows and columns is the same table in every run.
std::vector<std::vector<Profile>> profiles_in(const std::vector<RunLines>& runs,
                                              std::vector<NoisyLine>& lines) {
  std::map<std::tuple<size_t, size_t, size_t>, std::vector<Profile>> tables;
  std::map<std::tuple<size_t, size_t, size_t>, size_t> seen;
  for (size_t begin = 0, end = 0; begin < lines.size(); begin = end) {
    const NoisyLine& first = lines[begin];
    const size_t width = first.read.values.size();
    while (end < lines.size() && lines[end].run == first.run &&
           lines[end].index == first.index + end - begin && lines[end].read.values.size() == width)
      ++end;
    const size_t height = end - begin;
    if (height < 2 || width < 2) continue;
    tables[{height, width, seen[{height, width, first.run}]++}].push_back(
        {&runs[first.run], std::span(lines).subspan(begin, height)});
  }
  std::vector<std::vector<Profile>> complete;
  for (auto& [shape, table] : tables) {
    if (table.size() == runs.size()) complete.push_back(std::move(table));
  }
  return complete;
}

bool holds_still(const std::vector<Profile>& table, size_t column) {
  return std::ranges::all_of(
      table, [&](auto& one) { return one.cells(column) == table.front().cells(column); });
}

// The column of times that this one follows, if any.
std::optional<size_t> times_behind(const std::vector<Profile>& table, size_t column) {
  const Profile& first = table.front();
  if (holds_still(table, column) ||
      first.mostly(column, [](auto& value) { return value.meaning.is_result; }))
    return std::nullopt;
  for (size_t times = 0; times < first.width(); ++times) {
    const auto follows = [&](auto& one) {
      return one.holds_times(times) && one.is_in_proportion(column, times);
    };
    if (times != column && std::ranges::all_of(table, follows)) return times;
  }
  return std::nullopt;
}

template <class Change>
void change_cells(const std::vector<Profile>& table, size_t column, const Change& change) {
  for (const Profile& profile : table) {
    for (NoisyLine& row : profile.rows) change(row.read.values[column]);
  }
}

// Marks every cell of the column, even in the row of a routine whose name sounds like a result,
// such as "Timestep".
void mark_column(const std::vector<Profile>& table, size_t column, NoiseKind kind) {
  change_cells(table, column, [&](LineValue& value) {
    if (value.meaning.noise != kind) value.meaning = {.noise = kind};
    value.is_index = false;
    value.in_profile = true;
  });
}

// The kind of noise in the column, if each of its cells either follows the clock or is zero.
std::optional<NoiseKind> kind_beside_zeros(const Profile& profile, size_t column) {
  std::optional<NoiseKind> kind;
  for (const NoisyLine& row : profile.rows) {
    const LineValue& value = row.read.values[column];
    if (value.by_clock) kind = value.meaning.noise;
    if (!value.by_clock &&
        (value.meaning.is_result || significant_digits(profile.text(row, column)) > 0))
      return std::nullopt;
  }
  return kind;
}

}  // namespace

void mark_profile_columns(const std::vector<RunLines>& runs, std::vector<NoisyLine>& lines) {
  for (const std::vector<Profile>& table : profiles_in(runs, lines)) {
    for (size_t column = 0; column < table.front().width(); ++column) {
      const Profile& first = table.front();
      if (const auto times = times_behind(table, column)) {
        mark_column(table, column,
                    first.holds_times(column) ? NoiseKind::kTime : NoiseKind::kRatio);
        mark_column(table, *times, NoiseKind::kTime);
      } else if (const auto kind = kind_beside_zeros(first, column)) {
        mark_column(table, column, *kind);
      } else if (holds_still(table, column) &&
                 first.mostly(column, [](auto& value) { return !value.meaning.noise; })) {
        // A name of two words has put this row's cells under the wrong titles.
        change_cells(table, column, [](LineValue& value) {
          if (value.in_column && !value.by_clock) value.meaning = {};
        });
      }
    }
  }
}

}  // namespace assay
