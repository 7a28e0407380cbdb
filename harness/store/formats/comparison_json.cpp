#include "store/formats/comparison_json.h"

#include <bit>

#include "base/json_writing.h"
#include "model/marked_text.h"

namespace assay {
namespace {

Json first_json(const DifferencePlace& first) {
  Json json = {{"output", first.output},
               {"expected_line", or_null(first.expected_line)},
               {"actual_line", or_null(first.actual_line)},
               {"column", or_null(first.column)},
               {"expected", or_null(first.expected)},
               {"actual", or_null(first.actual)},
               {"field", text_or_null(first.field)},
               {"index", or_null(first.index)}};
  if (first.index && !first.shape.empty())
    json["coordinates"] = coordinates_of(*first.index, first.shape);
  put_unless_empty(json, "shape", first.shape);
  if (first.values)
    json["values"] = {{"expected", first.values->first}, {"actual", first.values->second}};
  return json;
}

DifferencePlace read_first(const JsonReader& json) {
  const auto position = [](const JsonReader& value) { return value.count(); };
  return {.output = json.at("output").text(),
          .expected_line = json.optional("expected_line", position),
          .actual_line = json.optional("actual_line", position),
          .column = json.optional("column", position),
          .index = json.optional("index", position),
          .expected = json.optional("expected", &JsonReader::text),
          .actual = json.optional("actual", &JsonReader::text),
          .field = json.optional("field", &JsonReader::text).value_or(""),
          .shape = json.list("shape", position),
          .values = json.optional("values", [](const JsonReader& values) {
            return std::pair(values.at("expected").text(), values.at("actual").text());
          })};
}

Json diff_line_json(const DiffLine& line) {
  std::string text;
  Json marks = Json::array();
  for (const TextPiece& piece : pieces_of(line)) {
    if (piece.marked) marks.push_back({text.size(), text.size() + piece.text.size()});
    text += piece.text;
  }
  Json json = {{"sign", name_of(line.sign)}, {"line", line.line}, {"text", text}};
  put_unless_empty(json, "marks", std::move(marks));
  return json;
}

DiffLine read_diff_line(const JsonReader& json) {
  DiffLine line = {json.at("sign").choice<DiffSign>(), json.at("line").count(),
                   json.at("text").text()};
  size_t previous_end = 0;
  line.marks = json.list("marks", [&](const JsonReader& mark) {
    const auto ends = mark.items();
    if (ends.size() != 2) mark.refuse("must be a beginning and an end");
    const Span span = {ends[0].count(), ends[1].count()};
    if (span.begin > span.end || span.end > line.text.size()) mark.refuse("lies outside its text");
    if (span.begin < previous_end) mark.refuse("must come after the mark before it");
    previous_end = span.end;
    return span;
  });
  return line;
}

Json without_final_zeros(Json list) {
  while (!list.empty() && list.back() == 0) list.erase(list.size() - 1);
  return list;
}

Json profile_json(const ErrorProfile& profile) {
  if (profile.empty() && profile.length == 0) return nullptr;
  return {{"length", profile.length},
          {"bucket_width", profile.bucket_width},
          {"worst", without_final_zeros(json_list(profile.worst, json_figure))},
          {"decades", without_final_zeros(profile.decades)}};
}

template <class Value, size_t kSize, class Read>
void read_array(const JsonReader& json, std::array<Value, kSize>& values, Read read) {
  const auto items = json.items();
  if (items.size() > kSize) json.refuse(fmt::format("must have at most {} entries", kSize));
  std::ranges::transform(items, values.begin(), read);
}

ErrorProfile read_profile(const JsonReader& json) {
  // Beyond this, the width of all the buckets together would overflow.
  constexpr uint64_t kWidest = uint64_t{1} << 56;
  ErrorProfile profile;
  profile.length = json.at("length").count(kWidest);
  const JsonReader width = json.at("bucket_width");
  profile.bucket_width = width.count(kWidest);
  if (!std::has_single_bit(profile.bucket_width)) width.refuse("must be a power of two");
  read_array(json.at("worst"), profile.worst, &JsonReader::number);
  read_array(json.at("decades"), profile.decades, [](const JsonReader& n) { return n.count(); });
  return profile;
}

void put_figures(Json& json, const NumberFigures& numbers) {
  json["differing"] = numbers.differing;
  json["failing"] = numbers.failing;
  json["max_abs"] = json_figure(numbers.max_abs);
  json["max_rel"] = json_figure(numbers.max_rel);
  put_unless_empty(json, "unequal", numbers.unequal);
  put_unless_empty(json, "integer_pairs", numbers.integer_pairs);
  put_unless_empty(json, "zero_expected", numbers.zero_expected);
  put_unless_empty(json, "non_finite", numbers.non_finite);
  if (numbers.max_failing_abs > 0) json["max_failing_abs"] = json_figure(numbers.max_failing_abs);
  if (numbers.largest > 0) json["largest"] = json_figure(numbers.largest);
  if (numbers.at_max_rel > 0) json["at_max_rel"] = json_figure(numbers.at_max_rel);
}

NumberFigures read_figures(const JsonReader& json) {
  return {.differing = json.at("differing").count(),
          .failing = json.at("failing").count(),
          .unequal = json.count_or_zero("unequal"),
          .integer_pairs = json.count_or_zero("integer_pairs"),
          .zero_expected = json.count_or_zero("zero_expected"),
          .non_finite = json.count_or_zero("non_finite"),
          .max_abs = json.at("max_abs").number(),
          .max_failing_abs = json.optional("max_failing_abs", &JsonReader::number).value_or(0),
          .max_rel = json.at("max_rel").number(),
          .largest = json.optional("largest", &JsonReader::number).value_or(0),
          .at_max_rel = json.optional("at_max_rel", &JsonReader::number).value_or(0)};
}

Json field_figures_json(const FieldFigures& field) {
  Json json = {{"output", field.output}, {"field", text_or_null(field.name)}};
  put_figures(json, field.numbers);
  json["worst"] = field.worst ? first_json(*field.worst) : Json();
  put_unless_empty(json, "texts", field.texts);
  put_unless_empty(json, "note", field.note);
  put_unless_empty(json, "profile", profile_json(field.profile));
  return json;
}

FieldFigures read_field_figures(const JsonReader& json) {
  return {.output = json.at("output").text(),
          .name = json.optional("field", &JsonReader::text).value_or(""),
          .numbers = read_figures(json),
          .texts = json.count_or_zero("texts"),
          .note = json.text_or_empty("note"),
          .worst = json.optional("worst", read_first),
          .profile = json.optional("profile", read_profile).value_or(ErrorProfile())};
}

}  // namespace

Json to_json(const Comparison& comparison) {
  const auto& tokens = comparison.tokens;
  Json json = {{"agree", comparison.agree},
               {"policy", name_of(comparison.policy)},
               {"difference", name_of(comparison.difference)},
               {"tokens", tokens ? Json{{"expected", tokens->expected}, {"actual", tokens->actual}}
                                 : Json()}};
  put_figures(json, comparison.numbers);
  json["first"] = comparison.first ? first_json(*comparison.first) : Json();
  json["worst"] = comparison.worst ? first_json(*comparison.worst) : Json();
  if (const auto& rounding = comparison.rounding) {
    json["rounding"] = {{"measured", rounding->measured},
                        {"worst_ratio", json_figure(rounding->worst_ratio)},
                        {"uncertain", rounding->uncertain}};
  }
  if (const auto& replacement = comparison.replacement) {
    json["replacement"] = {{"before", replacement->before},
                           {"after", replacement->after},
                           {"is_number", replacement->is_number}};
  }
  put_unless_empty(json, "tolerance", comparison.tolerance);
  put_unless_empty(json, "why", comparison.why);
  put_unless_empty(json, "note", comparison.note);
  put_unless_empty(json, "golden", comparison.golden);
  put_unless_empty(json, "diff", json_list(comparison.diff, diff_line_json));
  put_unless_empty(json, "profile", profile_json(comparison.profile));
  put_unless_empty(json, "fields", json_list(comparison.fields, field_figures_json));
  put_unless_empty(json, "fields_left_out", comparison.fields_left_out);
  return json;
}

Comparison read_comparison(const JsonReader& json) {
  const auto read_tokens = [](const JsonReader& tokens) {
    return TokenCounts{tokens.at("expected").count(), tokens.at("actual").count()};
  };
  return {.agree = json.at("agree").flag(),
          .policy = json.at("policy").choice<PolicyKind>(),
          .tolerance = json.text_or_empty("tolerance"),
          .why = json.text_or_empty("why"),
          .difference = json.at("difference").choice<Difference>(),
          .tokens = json.optional("tokens", read_tokens),
          .numbers = read_figures(json),
          .first = json.optional("first", read_first),
          .note = json.text_or_empty("note"),
          .diff = json.list("diff", read_diff_line),
          .profile = json.optional("profile", read_profile).value_or(ErrorProfile()),
          .worst = json.optional("worst", read_first),
          .fields = json.list("fields", read_field_figures),
          .fields_left_out = json.count_or_zero("fields_left_out"),
          .rounding = json.optional("rounding",
                                    [](const JsonReader& rounding) {
                                      return RoundingFigures{rounding.at("measured").flag(),
                                                             rounding.at("worst_ratio").number(),
                                                             rounding.at("uncertain").count()};
                                    }),
          .replacement = json.optional("replacement",
                                       [](const JsonReader& words) {
                                         return Replacement{words.at("before").text(),
                                                            words.at("after").text(),
                                                            words.at("is_number").flag()};
                                       }),
          .golden = json.text_or_empty("golden")};
}

}  // namespace assay
