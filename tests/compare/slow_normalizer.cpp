#include "compare/slow_normalizer.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <iterator>
#include <map>
#include <span>
#include <sstream>

#include "compare/slow_numbers.h"

namespace assay::slow {
namespace {

const RE2& compiled(const std::string& pattern) {
  static std::map<std::string, RE2> all;
  return all.try_emplace(pattern, pattern).first->second;
}

std::string utf8_of(unsigned code) {
  const auto byte = [](unsigned bits) { return static_cast<char>(bits); };
  if (code < 0x80) return {byte(code)};
  if (code < 0x800) return {byte(0xc0 + code / 64), byte(0x80 + code % 64)};
  return {byte(0xe0 + code / 4096), byte(0x80 + code / 64 % 64), byte(0x80 + code % 64)};
}

// What a pattern sees, and which of the line's characters each of its bytes belongs to.
struct Subject {
  explicit Subject(const std::string& line) : parts(characters(line)) {
    for (size_t i = 0; i < parts.size(); ++i) {
      text += parts[i].size() > 1 ? parts[i] : utf8_of(static_cast<unsigned char>(parts[i][0]));
      character_at.resize(text.size(), i);
    }
    character_at.push_back(parts.size());
  }

  std::vector<std::string> parts;
  std::string text;
  std::vector<size_t> character_at;
};

// The groups must not be nested.
std::string masked(const std::string& pattern, const std::string& line) {
  const RE2& regex = compiled(pattern);
  Subject subject(line);
  std::vector<re2::StringPiece> groups(regex.NumberOfCapturingGroups() + 1);
  std::vector<bool> hidden(subject.parts.size());
  std::vector<size_t> marks_before(subject.parts.size() + 1);
  for (size_t from = 0; regex.Match(subject.text, from, subject.text.size(), RE2::UNANCHORED,
                                    groups.data(), static_cast<int>(groups.size()));) {
    from = groups[0].end() - subject.text.data() + groups[0].empty();
    for (size_t i = groups.size() > 1 ? 1 : 0; i < groups.size() && !groups[0].empty(); ++i) {
      if (groups[i].data() == nullptr) continue;
      size_t begin = subject.character_at[groups[i].begin() - subject.text.data()];
      size_t end = subject.character_at[groups[i].end() - subject.text.data()];
      const auto blank = [&](size_t at) { return std::isspace(subject.parts[at][0] & 0xff) != 0; };
      ++marks_before[begin];
      while (begin > 0 && blank(begin - 1)) --begin;
      while (end < hidden.size() && blank(end)) ++end;
      for (size_t at = begin; at < end; ++at) hidden[at] = true;
    }
    if (from >= subject.text.size()) break;
  }
  if (std::ranges::max(marks_before) == 0) return "";
  std::string result;
  for (size_t i = 0; i <= hidden.size(); ++i) {
    result.append(marks_before[i], kMark);
    if (i < hidden.size() && !hidden[i]) result += subject.parts[i];
  }
  return result;
}

struct Coverage {
  std::vector<Span> stretches;  // of lines
  bool unclosed = false;
};

Coverage coverage_of(const Scope& scope, const std::vector<Line>& lines) {
  Coverage coverage;
  bool open = false;
  bool ever_closed = false;
  for (size_t i = 0; i < lines.size(); ++i) {
    const bool opens = !open && (scope.from ? matches(*scope.from, lines[i].text) : i == 0);
    if (opens) coverage.stretches.push_back({i, i});
    if (!open && !opens) continue;
    coverage.stretches.back().end = i + 1;
    open = !(scope.until && !(opens && scope.from) && matches(*scope.until, lines[i].text));
    ever_closed = ever_closed || !open;
  }
  coverage.unclosed = scope.until && open && !ever_closed;
  return coverage;
}

std::vector<std::tuple<int, double, std::string>> sort_key(const std::string& line) {
  std::vector<std::tuple<int, double, std::string>> key;
  for (const Token& token : tokens_of(line)) {
    if (token.kind == Token::Kind::kText) {
      key.emplace_back(2, 0, token.text);
    } else {
      key.emplace_back(std::isnan(token.value), std::isnan(token.value) ? 0 : token.value, "");
    }
  }
  return key;
}

// For ASCII lines and a pattern without groups. The marks are written as reports show them.
std::string renamed(const std::string& pattern, const std::string& line,
                    std::vector<std::string>& names) {
  const RE2& regex = compiled(" *(" + pattern + ") *");
  std::string result;
  size_t from = 0;
  for (re2::StringPiece found[2];
       regex.Match(line, from, line.size(), RE2::UNANCHORED, found, 2);) {
    const std::string name(found[1]);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    result += line.substr(from, found[0].begin() - line.data() - from);
    if (found[0].begin() != found[1].begin() && found[0].begin() != line.data()) result += ' ';
    result += "‹1:" + std::to_string(std::ranges::find(names, name) - names.begin() + 1) + "›";
    from = found[0].end() - line.data();
    if (found[0].end() != found[1].end() && from < line.size()) result += ' ';
  }
  return result + line.substr(from);
}

uint64_t rename_or_remove(const Step& step, std::span<Line> lines) {
  std::vector<std::string> names;
  uint64_t touched = 0;
  for (Line& line : lines) {
    touched += matches(step.pattern, line.text) ? 1 : 0;
    if (step.kind == StepKind::kRename) line.text = renamed(step.pattern, line.text, names);
    if (step.kind == StepKind::kRemove) RE2::GlobalReplace(&line.text, compiled(step.pattern), "");
  }
  return touched;
}

void sort_by(const std::string& pattern, std::span<Line> lines) {
  std::ranges::stable_sort(lines, {}, [&](const Line& line) {
    std::string key;
    RE2::PartialMatch(line.text, compiled(pattern), &key);
    return std::pair(sort_key(key), key);
  });
}

// Returns how many lines it touched.
uint64_t apply(const Step& step, const Coverage& coverage, std::vector<Line>& lines) {
  uint64_t touched = 0;
  std::vector<bool> gone(lines.size() + step.following);
  for (const Span& stretch : coverage.stretches) {
    const std::span<Line> covered(lines.data() + stretch.begin, lines.data() + stretch.end);
    if (step.kind == StepKind::kRename || step.kind == StepKind::kRemove) {
      touched += rename_or_remove(step, covered);
      continue;
    }
    if (step.kind == StepKind::kSort && !step.pattern.empty()) {
      sort_by(step.pattern, covered);
      touched += covered.size();
      continue;
    }
    if (step.kind == StepKind::kSort) {
      std::sort(lines.data() + stretch.begin, lines.data() + stretch.end, [](auto& a, auto& b) {
        return std::tuple(sort_key(a.text), a.text, a.number) <
               std::tuple(sort_key(b.text), b.text, b.number);
      });
      touched += stretch.end - stretch.begin;
      continue;
    }
    if (step.kind == StepKind::kJoin) {
      std::vector<std::string> words;
      for (size_t i = stretch.begin; i < stretch.end; ++i) {
        std::istringstream line(lines[i].text);
        std::copy(std::istream_iterator<std::string>(line), {}, std::back_inserter(words));
        gone[i] = i > stretch.begin;
      }
      lines[stretch.begin].text = join(words, " ");
      ++touched;
      continue;
    }
    auto matches_left = std::count_if(lines.data() + stretch.begin, lines.data() + stretch.end,
                                      [&](auto& line) { return matches(step.pattern, line.text); });
    for (size_t i = stretch.begin; i < stretch.end; ++i) {
      const bool matching = matches(step.pattern, lines[i].text);
      if (step.kind == StepKind::kKeep)
        gone[i] = !matching || (step.last > 0 && matches_left-- > step.last);
      if (step.kind == StepKind::kDrop && matching) {
        for (int after = 0; after <= step.following; ++after) gone[i + after] = true;
      }
      if (step.kind != StepKind::kMask) continue;
      if (const std::string text = masked(step.pattern, lines[i].text); !text.empty()) {
        lines[i].text = text;
        ++touched;
      }
    }
  }
  std::vector<Line> kept;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!gone[i]) kept.push_back(lines[i]);
  }
  touched += lines.size() - kept.size();
  lines = kept;
  return touched;
}

}  // namespace

std::string byte_order_mark(const std::string& bytes) {
  for (const char* mark : {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}) {
    if (bytes.starts_with(mark)) return mark;
  }
  return "";
}

std::vector<std::string> raw_lines(const std::string& bytes) {
  const std::string mark = byte_order_mark(bytes);
  std::string text = mark.size() == 2 ? "" : bytes.substr(mark.size());
  for (size_t at = 2; mark.size() == 2 && at < bytes.size(); at += 2) {
    const unsigned first = bytes[at] & 0xff;
    const unsigned second = bytes[at + 1] & 0xff;
    text += utf8_of(mark == "\xff\xfe" ? first + 256 * second : 256 * first + second);
  }
  std::vector<std::string> lines;
  for (const char c : text) {
    if (lines.empty() || lines.back().ends_with('\n')) lines.emplace_back();
    lines.back() += c;
  }
  return lines;
}

std::vector<std::string> lines_in(std::string raw_line) {
  static const RE2 kBinary(R"([\x00-\x06\x0e-\x19])", RE2::Latin1);
  if (!raw_line.ends_with('\n') && RE2::PartialMatch(raw_line, kBinary)) return {raw_line};
  if (raw_line.ends_with('\n')) raw_line.pop_back();
  if (raw_line.ends_with('\r')) raw_line.pop_back();
  if (RE2::PartialMatch(raw_line, kBinary)) return {raw_line};
  std::vector<std::string> lines = {""};
  for (const char c : raw_line) {
    if (c == '\r') {
      lines.emplace_back();
    } else {
      lines.back() += c;
    }
  }
  if (lines.size() == 1) return lines;
  if (lines.back().empty()) lines.pop_back();
  if (lines.front().empty()) lines.erase(lines.begin());
  std::erase_if(lines, [](auto& line) { return RE2::FullMatch(line, " +"); });
  if (lines.empty()) lines.emplace_back();
  return lines;
}

std::vector<std::string> characters(const std::string& line) {
  static const RE2 kUtf8(R"(([\x00-\x7f]|[\xc2-\xdf][\x80-\xbf]|)"
                         R"((?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]|)"
                         R"((?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]))"
                         R"([\x80-\xbf])*)",
                         RE2::Latin1);
  const bool utf8 = RE2::FullMatch(line, kUtf8);
  std::vector<std::string> all;
  for (const char c : line) {
    if (!utf8 || (c & 0xc0) != 0x80) all.emplace_back();
    all.back() += c;
  }
  return all;
}

bool matches(const std::string& pattern, const std::string& line) {
  return RE2::PartialMatch(Subject(line).text, compiled(pattern));
}

Normalized normalize(const std::string& bytes, const Reading& reading) {
  Normalized result;
  for (const std::string& raw : raw_lines(bytes)) {
    for (std::string text : lines_in(raw)) {
      for (const PrivatePath& entry : reading.paths) {
        text = replace_all(text, entry.path, entry.stand_in);
      }
      result.lines.push_back({text, result.lines.size() + 1});
    }
  }
  for (const Step& step : reading.steps) {
    const Coverage coverage = coverage_of(step.scope, result.lines);
    if (coverage.unclosed && !result.unclosed_scope) result.unclosed_scope = result.touched.size();
    result.touched.push_back(apply(step, coverage, result.lines));
  }
  return result;
}

}  // namespace assay::slow
