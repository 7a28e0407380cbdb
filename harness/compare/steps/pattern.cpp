#include "compare/steps/pattern.h"

#include <re2/filtered_re2.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/error.h"
#include "compare/steps/dead_branches.h"
#include "compare/steps/lines.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

RE2::Options quiet_options() {
  RE2::Options options;
  options.set_log_errors(false);
  return options;
}

std::optional<std::string> problem_in(const RE2& compiled) {
  const std::string& source = compiled.pattern();
  const std::string shown = one_line(source, 80);
  if (contains(source, "\b")) {
    return fmt::format(
        "the pattern '{}' holds a backspace, which is what \\b means in double quotes; use single "
        "quotes",
        shown);
  }
  if (contains(source, "\n")) {
    return fmt::format(
        "the pattern '{}' holds a line end, but is tried on one line at a time; use 'following' "
        "for the next line",
        shown);
  }
  if (source.empty()) return "the pattern is empty, and would match every line";
  if (compiled.ok()) return std::nullopt;
  const bool looks_around = contains(source, "(?=") || contains(source, "(?!") ||
                            contains(source, "(?<=") || contains(source, "(?<!");
  return fmt::format("bad pattern '{}': {}; {}", shown, one_line(compiled.error(), 80),
                     looks_around
                         ? "RE2 has no lookaround, but a mask hides only its capture groups"
                         : "patterns are RE2, where a backslash makes ( [ * + ? plain");
}

// RE2 says which lower-case atoms a match may need, and whether a given set of them would do. An
// atom is kept only if a line could match with it and with none of the others that are kept.
std::vector<std::string> needed_atoms(const std::string& source) {
  constexpr size_t kMostAtoms = 200;
  re2::FilteredRE2 filter(1);
  int id = 0;
  if (filter.Add(source, quiet_options(), &id) != RE2::NoError) return {};
  std::vector<std::string> atoms;
  filter.Compile(&atoms);
  std::vector<int> left_out;
  const auto could_match = [&] {
    std::vector<int> potential;
    filter.AllPotentials(left_out, &potential);
    return !potential.empty();
  };
  if (atoms.size() > kMostAtoms || could_match()) return {};

  std::vector<std::string> shortest_first = atoms;
  std::ranges::stable_sort(shortest_first, {}, &std::string::size);
  std::vector<std::string> needed;
  for (const std::string& atom : shortest_first) {
    left_out.push_back(static_cast<int>(std::ranges::find(atoms, atom) - atoms.begin()));
    if (!could_match()) continue;
    left_out.pop_back();
    needed.push_back(atom);
  }
  return needed;
}

std::vector<std::string> literals_of(const std::string& source) {
  constexpr size_t kMostLiterals = 8;
  constexpr size_t kUsefulPrefix = 3;
  std::vector<std::string> atoms = needed_atoms(source);
  std::ranges::sort(atoms);
  std::vector<std::string> literals;
  for (const std::string& atom : atoms) {
    // The search is in stored lines, which spell these two otherwise.
    if (atom.empty() || atom.find(kEscape) != std::string::npos ||
        contains(atom, kReadableMark.substr(0, 2))) {
      return {};
    }
    // 'timer: \d' comes as ten atoms, which one search for their common start covers.
    const size_t shared = literals.empty() ? 0 : common_prefix_size(literals.back(), atom);
    if (shared >= kUsefulPrefix) {
      literals.back().resize(shared);
    } else {
      literals.push_back(atom);
    }
  }
  if (literals.size() > kMostLiterals) literals.clear();
  return literals;
}

}  // namespace

std::optional<std::string> pattern_problem(const std::string& source) {
  return problem_in(RE2(source, quiet_options()));
}

std::string pattern_for(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (contains("\\.^$*+?()[]{}|", std::string_view(&c, 1))) pattern += '\\';
    const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7f';
    if (c == '\t') {
      pattern += "\\t";
    } else if (is_control) {
      pattern += fmt::format("\\x{:02x}", int{c});
    } else {
      pattern += c;
    }
  }
  return pattern;
}

Pattern::Pattern(std::string source)
    : source_(std::move(source)), compiled_(std::make_unique<RE2>(source_, quiet_options())) {
  if (const auto problem = problem_in(*compiled_)) throw Error(*problem);
}

Pattern::Pattern(Pattern&&) noexcept = default;
Pattern::~Pattern() = default;

int Pattern::group_count() const { return compiled_->NumberOfCapturingGroups(); }

bool Pattern::matches(std::string_view stored_line) const {
  const ReadableLine line(stored_line);
  return RE2::PartialMatch({line.text().data(), line.text().size()}, *compiled_);
}

std::vector<Span> Pattern::captures(std::string_view readable_line) const {
  const re2::StringPiece line(readable_line.data(), readable_line.size());
  std::vector<re2::StringPiece> groups(static_cast<size_t>(group_count()) + 1);
  const auto span_of = [&](const re2::StringPiece& piece) {
    const auto begin = static_cast<size_t>(piece.data() - line.data());
    return Span{begin, begin + piece.size()};
  };
  std::vector<Span> found;
  size_t from = 0;
  DeadBranches pruned(*compiled_, readable_line);
  while (from < line.size() &&
         pruned.pattern_from(from).Match(line, from, line.size(), RE2::UNANCHORED, groups.data(),
                                         static_cast<int>(groups.size()))) {
    from = span_of(groups[0]).end;
    if (groups[0].empty()) {
      ++from;
      while (from < line.size() && character_start(readable_line, from) != from) ++from;
      continue;
    }
    for (size_t i = groups.size() > 1 ? 1 : 0; i < groups.size(); ++i) {
      if (groups[i].data() != nullptr) found.push_back(span_of(groups[i]));
    }
  }
  std::ranges::stable_sort(found, {}, &Span::begin);
  std::vector<Span> apart;
  for (const Span& span : found) {
    const bool nested =
        !apart.empty() && (span.begin < apart.back().end || span.end <= apart.back().end);
    if (nested) {
      apart.back().end = std::max(apart.back().end, span.end);
    } else {
      apart.push_back(span);
    }
  }
  return apart;
}

const std::vector<std::string>& Pattern::literals() const {
  if (!literals_) literals_ = literals_of(source_);
  return *literals_;
}

LineFinder::LineFinder(const Pattern& pattern, std::string_view text)
    : pattern_(pattern), text_(text) {
  // Working out the literals costs as much as matching a few lines.
  constexpr size_t kWorthIt = 128;
  if (text.size() >= kWorthIt) next_literal_.resize(pattern.literals().size());
}

std::optional<Span> LineFinder::next(size_t from, size_t end) {
  while ((from = next_candidate(from)) < end) {
    const Span line = line_around(text_, from);
    if (pattern_.matches(without_newline(text_, line))) return line;
    from = line.end;
  }
  return std::nullopt;
}

// A line that is not ASCII is always a candidate: it may be Latin-1, or match by Unicode's cases.
size_t LineFinder::next_candidate(size_t from) {
  if (next_literal_.empty()) return from;
  size_t nearest = text_.size();
  for (size_t i = 0; i < next_literal_.size(); ++i) {
    std::optional<size_t>& next = next_literal_[i];
    if (!next || *next < from) {
      next = from + find_ignoring_case(text_.substr(from), pattern_.literals()[i], NonAscii::kStop);
    }
    nearest = std::min(nearest, *next);
  }
  return nearest;
}

}  // namespace assay
