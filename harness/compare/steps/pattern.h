// An RE2 pattern that is only ever tried on one line at a time.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace re2 {
class RE2;
}

namespace assay {

// Why `source` is not a usable pattern, with the likely fix.
std::optional<std::string> pattern_problem(const std::string& source);

// A pattern that matches `text` and nothing else, with no more backslashes than it needs.
std::string pattern_for(std::string_view text);

class Pattern {
 public:
  // Throws an Error if it has a pattern_problem().
  explicit Pattern(std::string source);

  // A copy is compiled afresh: threads that share an RE2 wait for each other's lock.
  Pattern(const Pattern& other) : Pattern(other.source_) {}
  Pattern(Pattern&&) noexcept;
  Pattern& operator=(const Pattern&) = delete;
  ~Pattern();

  const std::string& source() const { return source_; }
  int group_count() const;

  bool matches(std::string_view stored_line) const;

  // In a readable line, every match or, if the pattern has groups, each group of every match. They
  // are in order and do not overlap. A match of nothing is left out; an empty group is not.
  std::vector<Span> captures(std::string_view readable_line) const;

  // Every ASCII line that matches holds one of these, case aside. Empty if no few such are known.
  const std::vector<std::string>& literals() const;

 private:
  std::string source_;
  std::unique_ptr<re2::RE2> compiled_;
  mutable std::optional<std::vector<std::string>> literals_;
};

// Finds the lines of one block that match. Looking for the pattern's literals first is some forty
// times faster than giving each line to RE2.
class LineFinder {
 public:
  LineFinder(const Pattern& pattern, std::string_view text);

  // The first matching line that starts in [from, end), with its newline. `from` must be the start
  // of a line, and must never go back.
  std::optional<Span> next(size_t from, size_t end);

 private:
  size_t next_candidate(size_t from);

  const Pattern& pattern_;
  std::string_view text_;
  std::vector<std::optional<size_t>> next_literal_;
};

}  // namespace assay
