#include "rules/cases.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/glob.h"
#include "base/text.h"
#include "compare/steps/pattern.h"
#include "rules/rule_values.h"

namespace assay {
namespace {

struct CaseValue {
  std::string text;
  std::string label;  // its part of a case's name
};

// A value as part of a case's name, which becomes a path. No part of that path is hidden, empty or
// "..". For example, "-O2" gives "O2", and "../.a" gives "_a".
std::string label_of_value(std::string_view text) {
  text = trim(text);
  text.remove_prefix(std::min(text.find_first_not_of('-'), text.size()));
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, '/')) {
    if (part.empty() || part == "." || part == "..") continue;
    parts.push_back(part[0] == '.' ? "_" + std::string(part.substr(1)) : std::string(part));
  }
  return parts.empty()
             ? "none"
             : printable(replace_all(replace_all(join(parts, "/"), "\n", " "), "\t", " "));
}

std::optional<int64_t> whole_number(std::string_view text) {
  int32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional<int64_t>(value)
                                                                  : std::nullopt;
}

// Reads the values of one variable of `each`: plain values, ranges such as 1..10, and globs.
class ValueReader {
 public:
  ValueReader(const std::string& folder, const ProjectFiles& files)
      : folder_(folder), files_(files) {}

  // Empty after a mistake.
  std::vector<CaseValue> read(const YamlField& field) const {
    std::vector<CaseValue> values;
    if (field.items().empty())
      field.complain(fmt::format("'{}' needs a list, a range such as 1..10, or a glob",
                                 one_line(field.key())));
    for (const YamlField& item : field.items()) {
      if (!add_item(item, field.is_list(), values)) return {};
    }
    return values;
  }

 private:
  // A value that names a file loses its extension in the label: "sum.c" gives the case "sum".
  CaseValue value_of(const std::string& text) const {
    const bool is_file = !folder_.empty() && files_.look_at &&
                         files_.look_at(path_in(folder_, text)) == PathKind::kFile;
    return {text, label_of_value(is_file ? std::filesystem::path(text).replace_extension().string()
                                         : text)};
  }

  bool add_item(const YamlField& item, bool is_listed, std::vector<CaseValue>& values) const {
    const std::string text = item.any_text();
    if (const size_t dots = text.find(".."); dots != std::string::npos) {
      const auto digits = [](std::string_view part) {
        return !part.empty() && part.find_first_not_of("-0123456789") == part.npos;
      };
      const std::string_view first = trim(std::string_view(text).substr(0, dots));
      const std::string_view last = trim(std::string_view(text).substr(dots + 2));
      if (digits(first) && digits(last))
        return add_range(item, whole_number(first), whole_number(last), values);
    }
    // In a list, a flag or an expression may hold a star too.
    if (!is_glob(text) || text[0] == '-' || (is_listed && folder_.empty())) {
      values.push_back(value_of(text));
      return true;
    }
    const auto matches =
        folder_.empty() || !files_.find ? std::vector<std::string>() : files_.find(folder_, text);
    for (const std::string& match : matches) values.push_back(value_of(match));
    if (matches.empty()) {
      item.complain(fmt::format(
          "'{}' matches nothing {}", one_line(text),
          folder_.empty() ? "because the rule has no source" : "in " + one_line(folder_)));
    }
    return !matches.empty();
  }

  static bool add_range(const YamlField& item, std::optional<int64_t> first,
                        std::optional<int64_t> last, std::vector<CaseValue>& values) {
    if (first && last && *last < *first) {
      item.complain(fmt::format("the range '{}' is empty; write the smaller end first",
                                one_line(item.any_text())));
      return false;
    }
    if (!first || !last || values.size() + static_cast<size_t>(*last - *first) >= kMostCases) {
      item.complain(
          fmt::format("the range '{}' needs ends below 2^31, and may give at most {} cases",
                      one_line(item.any_text()), kMostCases));
      return false;
    }
    // A negative number keeps its sign, or it would have the name of the positive one.
    for (int64_t value = *first; value <= *last; ++value)
      values.push_back({std::to_string(value),
                        value < 0 ? fmt::format("minus{}", -value) : std::to_string(value)});
    return true;
  }

  const std::string& folder_;
  const ProjectFiles& files_;
};

std::string values_of(const Case& one) {
  std::vector<std::string> parts;
  for (const Assignment& assignment : one.variables)
    parts.push_back(assignment.name + "=" + assignment.value);
  return one_line(join(parts, " "));
}

bool names_are_usable(const std::vector<Case>& cases, const YamlField& each) {
  constexpr size_t kLongestPart = 150;
  std::map<std::string_view, const Case*> by_name;
  for (const Case& one : cases) {
    if (const auto [other, is_new] = by_name.emplace(one.name, &one); !is_new) {
      each.complain(fmt::format(
          "two cases would have the name '{}': {} and {}; give each a row with a name of its own",
          one_line(one.name), values_of(*other->second), values_of(one)));
      return false;
    }
    if (std::ranges::any_of(split(one.name, '/'),
                            [](std::string_view part) { return part.size() > kLongestPart; })) {
      each.complain(
          fmt::format("the case '{}' becomes a folder's name, so it cannot be longer than {}",
                      one_line(one.name, 60), kLongestPart));
      return false;
    }
  }
  return true;
}

void check_case_variable(const YamlField& variable) {
  check_variable_name(variable, variable.key());
  if (variable.key() == kCaseVariable) variable.complain("assay sets ASSAY_CASE itself");
}

// A row's values are taken as they are written: none is a range or a glob.
Case read_row(const YamlField& row) {
  Case one;
  if (!row.is_map() || row.entries().empty()) {
    row.complain("a row of 'each' looks like: - {name: small, N: 10}");
    return one;
  }
  std::vector<std::string> labels;
  for (const YamlField& variable : row.entries()) {
    if (variable.key() == "name") continue;
    check_case_variable(variable);
    const std::string value = variable.any_text();
    labels.push_back(label_of_value(value));
    one.variables.push_back({variable.key(), literal_value(value), variable.where()});
  }
  const auto name = row.find("name");
  one.name = name ? label_of_value(name->text()) : join(labels, "-");
  return one;
}

std::vector<Case> read_rows(const YamlField& each) {
  const std::vector<YamlField> rows = each.items();
  if (rows.empty() || rows.size() > kMostCases) {
    each.complain(fmt::format("'each' needs from 1 to {} rows", kMostCases));
    return {};
  }
  std::vector<Case> cases;
  for (const YamlField& row : rows) {
    if (cases.emplace_back(read_row(row)).name.empty()) return {};
  }
  return names_are_usable(cases, each) ? cases : std::vector<Case>();
}

}  // namespace

std::vector<Case> seed_cases(const YamlField& each, const std::vector<int>& seeds) {
  static const Pattern range(R"(^\s*-?\d+\s*\.\.\s*-?\d+\s*$)");
  const std::vector<YamlField> variables =
      each.is_map() ? each.entries() : std::vector<YamlField>();
  const std::vector<YamlField> values =
      variables.size() == 1 ? variables[0].items() : std::vector<YamlField>();
  if (values.size() != 1 || !range.matches(values[0].any_text())) {
    each.complain(kNeedsSeeds);
    return {};
  }
  check_case_variable(variables[0]);
  std::vector<Case> cases;
  cases.reserve(seeds.size());
  for (const int seed : seeds)
    cases.push_back(
        {std::to_string(seed), {{variables[0].key(), std::to_string(seed), variables[0].where()}}});
  return cases;
}

std::vector<Case> read_cases(const YamlField& each, const std::string& folder,
                             const ProjectFiles& files) {
  if (each.is_list()) return read_rows(each);
  if (each.entries().empty()) {
    each.complain("'each' needs a variable, as in: each: {FILE: '*.c'}");
    return {};
  }
  std::vector<Case> cases(1);
  for (const YamlField& variable : each.entries()) {
    check_case_variable(variable);
    const std::vector<CaseValue> values = ValueReader(folder, files).read(variable);
    if (cases.size() * values.size() > kMostCases) {
      each.complain(fmt::format("'each' gives more than the limit of {} cases", kMostCases));
      return {};
    }
    std::vector<Case> longer;
    longer.reserve(cases.size() * values.size());
    for (const Case& start : cases) {
      for (const CaseValue& value : values) {
        Case& next = longer.emplace_back(start);
        next.name += (next.name.empty() ? "" : "-") + value.label;
        next.variables.push_back({variable.key(), literal_value(value.text), variable.where()});
      }
    }
    cases = std::move(longer);
  }
  return names_are_usable(cases, each) ? cases : std::vector<Case>();
}

}  // namespace assay
