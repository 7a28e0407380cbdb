#include "compare/random_logs.h"

#include <rapidcheck.h>

#include <string_view>

#include "base/encoding.h"

namespace assay::testing {
namespace {

using namespace std::string_view_literals;
using Choices = std::vector<std::string_view>;
using Row = std::vector<std::string>;

const std::vector<Choices> kCloseNumbers = {
    {"1.0", "1.1", "1", "1.00", "1.0000001", "0.9", "+1.", "1.1000001", "0x1p0", "1.0D+00",
     "10e-1"},
    {"0", "-0.0", "0.0", "1e-300", "0.1", "-.1", "0e999", "5e-324", "4e-324", "1e-999"},
    {"200", "201", "202", "200.0", "2e2", "0200", "2.01e+02", "100.0"},
    {"nan", "-nan", "NaN", "-nan(ind)", "inf", "-inf", "Infinity", "1e308", "-1.7e308", "1e999"},
    {"9007199254740993", "9007199254740992", "9007199254740992.0", "9007199254740993.1"},
    {"0.4321-104", "0.4322-104", "4.321e-105", "0.1000+101", "0.432-104", "0.4321-1040"},
    {"- 2.0 i", "+ 2.0 i", "-2j", "- 2.1 i", "- 2.1 x", "+ 0 i", "-0.j", "+nanj"},
    {"3,05", "3,5", "3,06", "-0,5", "0,5", "0,5.5", "1,0e+05", "1,0e+07", "1,10e+04", "1,1e+05"},
    {"0.30000", "0.30001", "0.30002", "0.3", "0.30000000000000000001", "0.30000000000000000002"},
};
const Choices kWords = {"timer:",
                        "sum",
                        "begin",
                        "end",
                        "Time",
                        "TIMER:",
                        "residual",
                        "x1.5",
                        "12.5ms",
                        "µs",
                        "\xb5s",
                        "\u212a",
                        "k",
                        "a\0b"sv,
                        "\x1a",
                        "\x1a\x01",
                        "\x01",
                        "\xed\xa0\x80",
                        "/work/ref",
                        "/work/new",
                        "\u010a",
                        "0x7ffe10",
                        "(",
                        "nano",
                        "a_word_that_is_long_enough_to_fill_the_widest_vector_with_nothing_else"};
const Choices kGaps = {" ", " ", " ", "  ", "\t", "", "=", ",", "\r", ".", "±", "│", "\x1b[1m"};
const Choices kPatterns = {"^timer:",
                           "(?i)time",
                           "sum|residual",
                           R"(\d+\.\d+)",
                           "^$",
                           "µ",
                           "(?i)K",
                           R"(timer: *(\S*))",
                           R"((\d)\.(\d))",
                           "^.",
                           R"(s\b)",
                           "begin",
                           "end",
                           R"(\x00)",
                           R"(\x1a)",
                           "(sum)|end",
                           R"(\d$)",
                           "x*",
                           R"(\w[^\w ]\w)",
                           "<dir>"};

template <class Value>
Value one_of(const std::vector<Value>& choices) {
  return choices[random_below(choices.size())];
}

bool one_in(size_t count) { return random_below(count) == count - 1; }

std::string random_cell() { return one_in(2) ? std::string(one_of(kWords)) : random_number(); }

// Cells and gaps take turns.
Row random_row() {
  Row row;
  for (size_t cells = random_below(6); cells > 0; --cells) {
    row.push_back(random_cell());
    row.emplace_back(cells > 1 ? one_of(kGaps) : "");
  }
  return row;
}

void move_number(std::string& cell) {
  for (const Choices& family : kCloseNumbers) {
    if (std::ranges::count(family, cell) > 0) cell = one_of(family);
  }
}

void disturb(std::vector<Row>& rows) {
  const size_t index = random_below(rows.size());
  Row& row = rows[index];
  const size_t change = random_below(12);
  if (change == 11) {
    rows.erase(rows.begin() + index);
  } else if (change == 10) {
    rows.insert(rows.begin() + index, random_row());
  } else if (change == 9) {
    std::swap(row, rows[random_below(rows.size())]);
  } else if (change >= 7 && !row.empty()) {
    row[random_below(row.size() / 2) * 2 + change % 2] =
        change % 2 == 0 ? random_cell() : one_of(kGaps);
  } else if (change == 6 && !row.empty()) {
    row.back() += ' ';
  } else {
    for (std::string& cell : row) {
      if (one_in(2)) move_number(cell);
    }
  }
}

std::string as_utf16(const std::string& text, bool big_endian) {
  const std::string marked = "\ufeff" + (is_utf8(text) ? text : latin1_to_utf8(text));
  std::string bytes;
  for (std::string_view rest = marked; !rest.empty();) {
    const Character character = *first_character(rest);
    bytes += static_cast<char>(character.code >> (big_endian ? 8 : 0));
    bytes += static_cast<char>(character.code >> (big_endian ? 0 : 8));
    rest.remove_prefix(character.size);
  }
  return bytes;
}

struct Saving {
  bool crlf = one_in(4);
  bool final_newline = !one_in(4);
  size_t encoding = random_below(8);
};

std::string saved(const std::vector<Row>& rows, const Saving& saving) {
  std::string text;
  for (const Row& row : rows) text += join(row, "") + (saving.crlf ? "\r\n" : "\n");
  if (!saving.final_newline && !text.empty()) text.pop_back();
  if (saving.encoding >= 6) return as_utf16(text, saving.encoding == 7);
  return saving.encoding == 5 ? "\ufeff" + text : text;
}

Bounds random_bounds() {
  return {one_of<double>({0, 0.1, 1, 1e-5, 1e-20, 1e308}),
          one_of<double>({0, 0.1, 1e-7, 0.5, 0.005, 2})};
}

}  // namespace

size_t random_below(size_t count) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, count));
}

std::string random_number() { return std::string(one_of(one_of(kCloseNumbers))); }

std::string random_jumble() {
  static const Choices kPieces = {"1",   "0",     "25",    ".",   ".", "-", "+", "e",
                                  "E",   "d",     "D",     "0x",  "p", "a", "_", "nan",
                                  "inf", "inity", "(ind)", "999", "i", "j", "m", "- ",
                                  "*",   ".4321", "-104",  " ",   "µ", ",", "±", "\xe2"};
  std::string text;
  for (size_t count = random_below(10); count > 0; --count) text += one_of(kPieces);
  return text;
}

LogPair random_logs() {
  // Repeating a few rows makes logs long enough for every fast path, out of few random choices.
  std::vector<Row> kinds(1 + random_below(6));
  std::ranges::generate(kinds, random_row);
  std::vector<Row> rows(random_below(40));
  for (Row& row : rows) row = one_of(kinds);
  const Saving saving;
  LogPair logs = {saved(rows, saving)};
  for (size_t count = random_below(5); count > 0 && !rows.empty(); --count) disturb(rows);
  logs.actual = saved(rows, one_in(4) ? Saving() : saving);
  return logs;
}

Reading random_reading() {
  Reading reading = {.steps = std::vector<Step>(random_below(4))};
  for (Step& step : reading.steps) {
    step.kind =
        one_of<StepKind>({StepKind::kDrop, StepKind::kDrop, StepKind::kMask, StepKind::kMask,
                          StepKind::kKeep, StepKind::kSort, StepKind::kJoin});
    if (!is_switch(step.kind)) step.pattern = one_of(kPatterns);
    if (step.kind == StepKind::kDrop) step.following = one_of<int>({0, 0, 1, 3});
    if (step.kind == StepKind::kKeep) step.last = one_of<int>({0, 0, 1, 3});
    if (one_in(3)) step.scope.from = one_of(kPatterns);
    if (one_in(3)) step.scope.until = one_of(kPatterns);
  }
  if (one_in(2)) reading.paths = {{"/work/ref", "<dir>"}, {"/work/new", "<dir>"}};
  return reading;
}

Policy random_policy() {
  if (one_in(2)) return {.kind = one_in(2) ? PolicyKind::kExact : PolicyKind::kNormalized};
  Policy policy = {PolicyKind::kTolerance, random_bounds(), one_in(3), one_in(3)};
  if (one_in(3)) policy.max_differing = {one_of<double>({0, 1, 2, 12.5}), one_in(2)};
  for (size_t count = random_below(3); count > 0; --count) {
    policy.lines.push_back({std::string(one_of(kPatterns)), random_bounds()});
  }
  return policy;
}

}  // namespace assay::testing
