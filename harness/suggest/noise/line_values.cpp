#include "suggest/noise/line_values.h"

#include <algorithm>

#include "compare/numbers/token.h"
#include "compare/steps/mask_mark.h"
#include "compare/steps/pattern.h"

namespace assay {
namespace {

// `finds` is strict, so that nothing is mistaken for the shape. `written` is short, for the rule.
struct ValueShape {
  Pattern finds;
  std::string_view written;
  NoiseKind kind;
  Certainty certainty;
};

std::vector<ValueShape> make_value_shapes() {
  const std::string day = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)";
  const std::string month = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*";
  const std::string compiler =
      R"((?i:gcc|g\+\+|clang\+*|gfortran|flang|nvcc|nvc\+*|icp?[cx]|ifort|ifx))";
  std::vector<ValueShape> shapes;
  const auto add = [&](const std::string& finds, std::string_view written, NoiseKind kind,
                       Certainty certainty) {
    shapes.push_back({Pattern(finds), written, kind, certainty});
  };
  const auto add_date = [&](const std::string& finds, std::string_view written) {
    add(finds, written, NoiseKind::kDate, Certainty::kLikely);
  };
  const auto add_toolchain = [&](const std::string& finds) {
    add(finds, kRestOfLine, NoiseKind::kToolchain, Certainty::kFirm);
  };

  add(R"((?i)\b(?:clock|timer) (?:granularity|resolution|precision)(.*\b\w*(?:seconds?|sec|[mun]s)\.?)$)",
      kRestOfLine, NoiseKind::kTime, Certainty::kFirm);
  add_toolchain(
      R"((?i)^\W*(?:[\w+]+ )?(?:compiler(?: (?:ver|version|name|id|flags|options|used))?|)"
      R"((?:compile|compilation|build|link|optimization) (?:flags|options)|\w*(?:c|xx|f|ld|link)flags|)"
      R"((?:openmp|mpi|cuda|driver|runtime|gcc|clang|nvcc) version)\s*[:=](\s*\S.*))");
  add_toolchain(R"(^\W*(?:CC|CXX|FC|F77|F90|NVCC|LD)\s*[:=](\s*[A-Za-z/$].*))");
  add_toolchain(R"((?i)^\W*(?:compiled|built) (?:with|by|using)\b:?(.+))");
  add_toolchain(R"((?i)^\W*(?:flags|options)\s*[:=](\s*-[a-z].*))");
  add_toolchain(R"(\w\W+?\b()" + compiler + R"([ -]?(?:version )?\d+\.\d.*))");
  add(R"((?i)(?:\b(?:host ?name|node ?name|machine name)\W+|\b(?:host|machine)\s*[:=]\W*|)"
      R"(\b(?:running|run|executed) on (?:host |node )?)([a-z][\w.-]*\w))",
      R"([\w.-]+)", NoiseKind::kHost, Certainty::kFirm);

  add_date("\\b" + day + " " + month + R"( +\d+ \d+:\d\d:\d\d(?: [AP]M)?(?: [A-Z+\d-]+)? \d{4}\b)",
           R"(\w+ \w+ +\d+ [\d:]+ (?:\S+ ){0,2}?\d{4})");
  add_date("\\b" + day + R"(,? +\d+ )" + month + R"( \d{4}\b)", R"(\w+,? +\d+ \w+ \d{4})");
  add_date("\\b" + day + "[a-z]*,? " + month + R"( +\d+,? \d{4}\b)", R"(\w+,? \w+ +\d+,? \d{4})");
  add_date(R"(\b\d\d?[ -])" + month + R"([ -]\d{4}\b)", R"(\d+[ -]\w+[ -]\d{4})");
  add_date("\\b" + month + R"( +\d\d?,? \d{4}\b)", R"(\w+ +\d+,? \d{4})");
  add_date(
      R"(\b(?:19|20)\d\d[-:][01]\d[-:][0-3]\d[T_,-]\d\d[-:]\d\d[-:]\d\d(?:[.,]\d+)?(?:Z|[-+][\d:]+)?)",
      R"(\d{4}[-+:.,_\dTZ]+)");
  add_date(R"(\b(?:19|20)\d\d[-/][01]\d[-/][0-3]\d\b|\b[0-3]?\d/[0-3]?\d/(?:19|20)\d\d\b)",
           R"(\d+[-/]\d+[-/]\d+)");
  add_date(R"((?i)\bdate\W+(\d\d?[/.-]\d\d?[/.-]\d\d+|\d{8})\b)", R"([\d/.-]+)");
  add_date(R"(\b\d\d?:[0-5]\d:[0-6]\d(?:[.,]\d+)?\b)", R"(\d+:\d+:\d[\d.,]*)");
  add_date(R"((?i)\b(?:time ?stamp|unix time)\W+([12]\d{9}(?:\d{3}|\.\d+)?)\b)", R"([\d.]+)");
  add(R"((?i)\b(?:time|elapsed)\b\D*[:=] *(\d+:[0-5]\d\.\d+)\s*$)", R"(\d+:[\d:.]+)",
      NoiseKind::kTime, Certainty::kIfMoving);
  add(R"(\b\d+m\d+\.\d+s\b)", R"(\d+m[\d.]+s)", NoiseKind::kTime, Certainty::kFirm);
  add(R"(\b0x(?:0000)?(?:[5-7][[:xdigit:]]{11}|(?:aaaa|ffff)[[:xdigit:]]{8})\b|)"
      R"((?i:\b(?:addr|address|pointer|ptr|at)\W+(0x[[:xdigit:]]+)\b))",
      "0x[[:xdigit:]]+", NoiseKind::kAddress, Certainty::kIfMoving);
  add(R"(\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b)", "[[:xdigit:]-]{36}",
      NoiseKind::kName, Certainty::kIfMoving);
  add(R"((?:/var)?/tmp/[\w./-]+)", R"(/[\w./-]+)", NoiseKind::kName, Certainty::kIfMoving);
  return shapes;
}

bool is_plausible(const ValueShape& shape, std::string_view text) {
  static const Pattern not_a_host(
      "(?i)^(?:pass\\w*|fail\\w*|ok|yes|no|true|false|nan|inf|cpu|gpu|device|host|the|an|all|one)"
      "$");
  static const Pattern verdict("(?i)\\b(?:passed|failed|success\\w*)\\b");
  if (shape.kind == NoiseKind::kHost) return !not_a_host.matches(text);
  if (shape.written != kRestOfLine) return true;
  // The rest of a line may go on to a result. A flag such as -Werror or -DSIZE=9 is not one.
  std::string words;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.starts_with('-') && word != "version") words.append(word).append(" ");
  }
  return !mentions_result(phrase_of(words)) && !verdict.matches(words);
}

std::vector<LineValue> shaped_values(std::string_view line) {
  static const std::vector<ValueShape> shapes = make_value_shapes();
  static const Pattern any_shape = [] {
    std::vector<std::string> sources;
    sources.reserve(shapes.size());
    for (const ValueShape& shape : shapes) sources.push_back("(?:" + shape.finds.source() + ")");
    return Pattern(join(sources, "|"));
  }();
  std::vector<LineValue> values;
  if (!any_shape.matches(line)) return values;
  for (const ValueShape& shape : shapes) {
    for (const Span& span : shape.finds.captures(line)) {
      const bool taken = std::ranges::any_of(values, [&](const LineValue& other) {
        return span.begin < other.span.end && other.span.begin < span.end;
      });
      if (taken || contains(span.of(line), kReadableMark)) continue;
      if (!is_plausible(shape, span.of(line))) continue;
      values.push_back({.span = span,
                        .shape = shape.written,
                        .meaning = {.noise = shape.kind, .certainty = shape.certainty}});
    }
  }
  std::ranges::sort(values, {}, [](const LineValue& value) { return value.span.begin; });
  return values;
}

// Beyond what is compared as a number, a timer may print 1,234,567 or 12ms.
void add_numbers(std::string_view line, Span stretch, std::vector<LineValue>& values) {
  static const Pattern grouped(R"(^(\d{1,3}(?:,\d{3})+(?:\.\d+)?)(?:\s|$))");
  static const Pattern with_unit(R"(^(\d+)(?:[mnu]?s|µs|[mnu]?sec)$)");
  const std::string_view text = line.substr(0, stretch.end);
  for (size_t at = stretch.begin;;) {
    const Token token = next_token(text, at);
    if (token.kind == Token::Kind::kEnd) return;
    const size_t begin = at - token.text.size();
    if (token.is_number()) {
      if (text.substr(at).starts_with(',') && (begin == 0 || text[begin - 1] != ',')) {
        const auto whole = grouped.captures(text.substr(begin, 40));
        if (!whole.empty()) at = begin + whole[0].end;
      }
      values.push_back({.span = {begin, at}});
    } else if (is_digit(token.text[0])) {
      const auto digits = with_unit.captures(token.text);
      if (!digits.empty()) values.push_back({.span = {begin, begin + digits[0].end}});
    }
  }
}

// What stands after the last comma, unless that is nothing: in "5 s, energy 3" it is "energy".
std::string own_label(std::string_view before) {
  const size_t comma = before.find_last_of(",;");
  if (comma != std::string_view::npos && before.find(')', comma) == std::string_view::npos) {
    std::string clause = phrase_of(before.substr(comma));
    if (!clause.empty()) return clause;
  }
  return phrase_of(before);
}

// "0.5 s (12%)", "min 0.1 max 0.3", "2 us +/- 1": more figures about the same measurement.
bool continues(const LineValue& earlier, const LineValue& value, std::string_view before,
               std::string_view after) {
  const auto noise = earlier.meaning.noise;
  if (noise != NoiseKind::kTime && noise != NoiseKind::kRate) return false;
  if (trim(before) == "+/-" || trim(before) == "±") return true;
  return value.label.empty() ? trim(after).starts_with('%') : is_neutral(value.label);
}

void judge_shaped(LineValue& value) {
  static const Pattern of_the_run(
      R"(\b(?:date|time|timestamp|start\w*|end\w*|finish\w*|compiled|built|build|run|today)\b)");
  if (value.shape == kRestOfLine) return;
  if (meaning_of_label(value.label).is_result) {
    value.meaning = {.is_result = true};
  } else if (value.meaning.noise == NoiseKind::kDate && !of_the_run.matches(value.label)) {
    value.meaning.certainty = Certainty::kIfMoving;
  }
}

void judge_values(std::string_view line, std::vector<LineValue>& values) {
  size_t label_start = 0;
  const LineValue* earlier = nullptr;
  for (size_t i = 0; i < values.size(); ++i) {
    LineValue& value = values[i];
    const size_t next = i + 1 < values.size() ? values[i + 1].span.begin : line.size();
    const std::string_view before = Span{label_start, value.span.begin}.of(line);
    const std::string_view after = Span{value.span.end, next}.of(line);
    value.label = own_label(before);
    if (!value.is_number()) {
      judge_shaped(value);
    } else if (!trim(before).empty() || !trim(after).empty()) {
      const Unit unit = unit_at(after);
      value.is_index = unit.size == 0 && std::ranges::all_of(value.span.of(line), is_digit) &&
                       is_count_or_index(before, after);
      if (value.is_index) continue;
      value.unit_size = unit.size;
      value.meaning = meaning_of_label(value.label, unit.size > 0 ? unit : unit_in_label(before));
      // In "n 5 GFLOPS 12.3" the unit may be the next value's label.
      if (unit.size > 0 && next < line.size() && trim(after.substr(unit.size)).empty() &&
          meaning_of_label(value.label).is_unknown()) {
        value.meaning.certainty = Certainty::kIfMoving;
      }
      if (value.meaning.is_unknown() && earlier && continues(*earlier, value, before, after)) {
        value.meaning = {.noise = earlier->meaning.noise};
      }
    }
    earlier = &value;
    label_start = value.span.end + value.unit_size;
  }
}

}  // namespace

std::vector<LineValue> values_on(std::string_view line) {
  std::vector<LineValue> values;
  size_t at = 0;
  for (LineValue& shaped : shaped_values(line)) {
    add_numbers(line, {at, shaped.span.begin}, values);
    at = shaped.span.end;
    values.push_back(std::move(shaped));
  }
  add_numbers(line, {at, line.size()}, values);
  judge_values(line, values);
  return values;
}

std::optional<LineValue> setting_on(std::string_view line) {
  static const Pattern setting(R"(^\s*[A-Za-z]\w*\s*[:=](.*))");
  const std::vector<Span> found = setting.captures(line);
  if (found.empty() || contains(line, kReadableMark)) return std::nullopt;
  return LineValue{
      .span = found[0], .shape = kRestOfLine, .label = phrase_of(line.substr(0, found[0].begin))};
}

size_t significant_digits(std::string_view number) {
  const std::string_view mantissa = number.substr(0, number.find_first_of("eEdD"));
  const size_t first = std::min(mantissa.find_first_of("123456789"), mantissa.size());
  return static_cast<size_t>(std::ranges::count_if(mantissa.substr(first), is_digit));
}

}  // namespace assay
