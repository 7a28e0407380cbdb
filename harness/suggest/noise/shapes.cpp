#include "suggest/noise/shapes.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "compare/banner.h"
#include "compare/steps/mask_mark.h"
#include "suggest/noise/words.h"

namespace assay {
namespace {

// `finds` is strict, so that nothing is mistaken for the shape. `written` is short, for the rule.
struct ValueShape {
  Pattern finds;
  std::string_view written;
  NoiseKind kind;
  Certainty certainty;
};

std::optional<std::string> pattern_of_this_host() {
  std::array<char, 256> buffer = {};
  if (::gethostname(buffer.data(), buffer.size() - 1) != 0) return std::nullopt;
  return pattern_of_host(buffer.data());
}

std::vector<ValueShape> make_value_shapes() {
  const std::string day =
      "(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Mon|Tue|Wed|Thu|Fri|Sat|Sun)";
  const std::string month = "(?i:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*";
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
  add_toolchain(R"(^\W*(?:CC|CXX|FC|F77|F90|NVCC|LD)\s*[:=](\s*['"]?[A-Za-z/$].*))");
  // By its three parts, since a benchmark's own kernel may have a version too.
  add(R"((?i)^\W*(?:kernel|os) (?:release|version)\s*[:=](\s*['"]?\d+\.\d+\.\d\S*)\s*$)",
      kRestOfLine, NoiseKind::kSystem, Certainty::kFirm);
  add_toolchain(R"((?i)^\W*(?:compiled|built) (?:with|by|using)\b:?((?:.*\W)?(?:)" + compiler +
                R"(|gnu|intel|llvm|msvc|cray|pgi|compiler|\B-[a-z]).*))");
  add_toolchain(R"((?i)^\W*(?:flags|options)\s*[:=](\s*-[a-z].*))");
  add_toolchain(R"(\w\W+?\b()" + compiler + R"([ -]?(?:version )?\d+\.\d.*))");
  // After these, a plain word may as well be what the host computed: "Host: correct".
  add(R"((?i)\b(?:host|machine)\s*[:=]\W*([a-z]+[-._\d](?:[\w.-]*\w)?))", R"([\w.-]+)",
      NoiseKind::kHost, Certainty::kFirm);
  add(R"((?i)\b(?:host|machine)\s*[:=]\W*([a-z]+)(?:$|[^\w.-]))", R"([\w.-]+)", NoiseKind::kHost,
      Certainty::kIfMoving);
  add(R"((?i)(?:\b(?:host ?name|node ?name|machine name)\W+|)"
      R"(\b(?:running|run|executed) on (?:host |node )?)([a-z][\w.-]*\w))",
      R"([\w.-]+)", NoiseKind::kHost, Certainty::kFirm);

  if (const auto host = pattern_of_this_host())
    add(*host, R"([\w.-]+)", NoiseKind::kHost, Certainty::kFirm);

  add_date(
      "\\b" + day + " " + month + R"( +\d+ +\d+:\d\d:\d\d(?: [AP]M)?(?: [A-Z+\d-]+)? +\d{4}\b)",
      R"(\w+ \w+ +\d+ +[\d:]+ +(?:\S+ ){0,2}?\d{4})");
  add_date("\\b" + day + R"(,? +\d+ )" + month + R"( \d{4}\b)", R"(\w+,? +\d+ \w+ \d{4})");
  add_date("\\b" + day + ",? " + month + R"( +\d+,? \d{4}\b)", R"(\w+,? \w+ +\d+,? \d{4})");
  add_date(R"(\b\d\d?[ -])" + month + R"([ -]\d{4}\b)", R"(\d+[ -]\w+[ -]\d{4})");
  add_date(R"(\b\d\d?[-/]?)" + month + R"([-/]?\d\d(?:\d\d)?\b)", R"(\d+[-/]?[A-Za-z]+[-/]?\d+)");
  add_date("\\b" + month + R"( +\d\d?,? \d{4}\b)", R"(\w+ +\d+,? \d{4})");
  add_date("\\b(" + month + R"( +\d\d?) +\d\d:\d\d)", R"([A-Za-z]+ +\d+)");
  add_date(R"(\b(?:19|20)\d\d-[01]\d-[0-3]\d,? \d\d[-.]\d\d[-.]\d\d\b)",
           R"(\d{4}[\d-]+,? [\d.-]+)");
  add_date(
      R"(\b(?:19|20)\d\d[-:][01]\d[-:][0-3]\d[T_,-]\d\d[-:]\d\d[-:]\d\d(?:[.,]\d+)?(?:Z|[-+][\d:]+)?)",
      R"(\d{4}[-+:.,_\dTZ]+)");
  add_date(R"(\b(?:19|20)\d\d[-/][01]\d[-/][0-3]\d\b|\b[0-3]?\d/[0-3]?\d/(?:19|20)\d\d\b)",
           R"(\d+[-/]\d+[-/]\d+)");
  add_date(R"(\b[0-3]?\d\.[01]?\d\.20\d\d\b)", R"(\d+\.\d+\.\d{4})");
  add_date(R"((?i)\bdate\W+(\d\d?[/.-]\d\d?[/.-]\d\d+|\d{8})\b)", R"([\d/.-]+)");
  add_date(R"(\b\d\d?:[0-5]\d:[0-6]\d(?:[.,]\d+)?\b)", R"(\d+:\d+:\d[\d.,]*)");
  add_date(R"((?i)\b(?:time ?stamp|unix time)\W+([12]\d{9}(?:\d{3}|\.\d+)?)\b)", R"([\d.]+)");
  add(R"((?i)\b(?:time|elapsed)\b\D*[:=] *(\d+:[0-5]\d\.\d+)\s*$)", R"(\d+:[\d:.]+)",
      NoiseKind::kTime, Certainty::kIfMoving);
  add("\\b" + day + "\\b", "[A-Z][a-z]+", NoiseKind::kDate, Certainty::kIfMoving);
  add(R"(\b\d+m\d+\.\d+s\b)", R"(\d+m[\d.]+s)", NoiseKind::kTime, Certainty::kFirm);
  add(R"((?i)\b(?:\d+ *(?:d|days?|h|hours?|hrs?|min|mins|minutes?)\b,? *)+[\d.]+ *(?:s|secs?|seconds?)\b)",
      R"((?:\d+ *[DHMdhm]\w*,? *)+[\d.]+ *[Ss]\w*)", NoiseKind::kTime, Certainty::kIfMoving);
  add(R"(\b(0x(?:0000)?(?:[5-7][[:xdigit:]]{11}|(?:aaaa|ffff)[[:xdigit:]]{8}))\b|)"
      R"((?i:\b(?:addr|address|pointer|ptr|at)\W+(0x[[:xdigit:]]+)\b))",
      "0x[[:xdigit:]]+", NoiseKind::kAddress, Certainty::kIfMoving);
  add(R"(\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b)", "[[:xdigit:]-]{36}",
      NoiseKind::kName, Certainty::kIfMoving);
  add(R"((?:/var)?/tmp/[\w./-]+)", R"(/[\w./-]+)", NoiseKind::kName, Certainty::kIfMoving);
  return shapes;
}

// False if what the shape matched could hold a result, as "Host: PASSED" does.
bool is_plausible(const ValueShape& shape, std::string_view line, Span span) {
  const std::string_view text = span.of(line);
  const bool is_name = shape.kind == NoiseKind::kHost || shape.kind == NoiseKind::kToolchain;
  if (is_name && holds_result(line, span)) return false;
  if (shape.kind == NoiseKind::kHost)
    return !words(Vocabulary::kNotAHost).matches(lower_case(text));
  if (shape.written != kRestOfLine) return true;
  // The rest of a line may go on to a result. A flag such as -Werror or -DSIZE=9 is not one.
  std::string rest;
  for (const std::string_view word : split(text, ' ')) {
    const bool is_flag =
        word.size() > 1 && word[0] == '-' && (is_letter(word[1]) || word[1] == '-');
    if (!is_flag && word != "version") rest.append(word).append(" ");
  }
  static const Pattern named_number(R"([^\d\s]\s*[:=]\s*[-+.]?\d)");
  if (shape.kind == NoiseKind::kToolchain && named_number.matches(rest)) return false;
  return !mentions_result(phrase_of(rest)) && !words(Vocabulary::kVerdict).matches(phrase_of(rest));
}

}  // namespace

std::optional<std::string> pattern_of_host(std::string_view host) {
  const std::string_view name = split(host, '.')[0];
  if (std::ranges::none_of(name, is_letter)) return std::nullopt;
  // A host called "energy" or "time" must leave the labels that hold that word.
  const bool is_label =
      std::ranges::all_of(name, is_letter) && !meaning_of_label(phrase_of(name)).is_unknown();
  return std::string(is_label ? R"((?:\b(?:on|named|host|node) |@|\[)()" : R"(\b()") +
         pattern_for(name) + R"((?:\.[a-z][\w-]*)*)\b)";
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
      if (!is_plausible(shape, line, span)) continue;
      values.push_back({.span = span,
                        .shape = std::string(shape.written),
                        .meaning = {.noise = shape.kind, .certainty = shape.certainty}});
    }
  }
  std::ranges::sort(values, {}, [](const LineValue& value) { return value.span.begin; });
  return values;
}

}  // namespace assay
