#include "compare/steps/dead_branches.h"

#include <re2/re2.h>

#include <algorithm>
#include <string>

#include "base/encoding.h"
#include "base/text.h"

namespace assay {
namespace {

// With fewer searches or a shorter line, compiling the branches would cost more than it saves.
constexpr size_t kPlainSearches = 32;
constexpr size_t kLongLine = 2048;

// The offset of the bracket that closes the class which opens at `at`.
size_t class_end(std::string_view source, size_t at) {
  at += source.substr(at).starts_with("[^") ? 2 : 1;
  for (const size_t first = at; at < source.size() && (source[at] != ']' || at == first); ++at) {
    if (source[at] == '\\') {
      ++at;
    } else if (source.substr(at).starts_with("[:")) {
      if (const size_t end = source.find(":]", at + 2); end < source.size()) at = end + 1;
    }
  }
  return at;
}

// Every alternative of a valid pattern and of its groups.
std::vector<Span> branches_of(std::string_view source) {
  std::vector<Span> branches;
  std::vector<size_t> open = {0};
  for (size_t at = 0; at < source.size(); ++at) {
    const char c = source[at];
    if (c == '\\') {
      const bool quotes = source.substr(at).starts_with("\\Q");
      at = quotes ? std::min(source.find("\\E", at), source.size()) + 1 : at + 1;
    } else if (c == '[') {
      at = class_end(source, at);
    } else if (c == '(') {
      if (source.substr(at).starts_with("(?")) at = source.find_first_of(":>)", at);
      if (source[at] != ')') open.push_back(at + 1);
    } else if (c == '|' || c == ')') {
      branches.push_back({open.back(), at});
      open.pop_back();
      if (c == '|') open.push_back(at + 1);
    }
  }
  branches.push_back({open.back(), source.size()});
  return branches;
}

}  // namespace

DeadBranches::DeadBranches(const RE2& pattern, std::string_view line)
    : whole_(pattern), line_(line) {}

DeadBranches::~DeadBranches() = default;

// Finds, by bisection, an offset from which each branch with a repetition no longer matches.
void DeadBranches::find_branches(size_t offset) {
  const std::string& source = whole_.pattern();
  for (const Span& span : branches_of(source)) {
    const std::string text(span.of(source));
    if (text.find_first_of("*+{") == std::string::npos) continue;
    // A flag outside the branch may have it ignore case.
    const bool has_flags = RE2::PartialMatch(source, R"(\(\?[msU-]*i)");
    const RE2 branch(has_flags ? "(?:" + text + ")|(?i:" + text + ")" : text, whole_.options());
    if (!branch.ok()) continue;
    size_t alive = offset;
    size_t dead = line_.size();
    const auto matches_from = [&](size_t from) {
      return branch.Match({line_.data(), line_.size()}, character_start(line_, from), line_.size(),
                          RE2::UNANCHORED, nullptr, 0);
    };
    if (!matches_from(alive)) dead = alive;
    while (dead - alive > kPlainSearches) {
      const size_t middle = alive + (dead - alive) / 2;
      (matches_from(middle) ? alive : dead) = middle;
    }
    if (dead < line_.size()) branches_.push_back({span.begin, dead});
  }
  std::ranges::sort(branches_, {}, &Branch::dead_from);
}

const RE2& DeadBranches::pattern_from(size_t offset) {
  if (++searches_ == kPlainSearches && line_.size() - offset > kLongLine) find_branches(offset);
  const size_t before = dead_;
  while (dead_ < branches_.size() && branches_[dead_].dead_from <= offset) ++dead_;
  if (dead_ > before) {
    std::vector<size_t> places;
    for (size_t i = 0; i < dead_; ++i) places.push_back(branches_[i].begin);
    std::ranges::sort(places, std::greater());
    std::string source = whole_.pattern();
    for (const size_t place : places) source.insert(place, R"([^\x00-\x{10ffff}])");
    pruned_ = std::make_unique<RE2>(source, whole_.options());
  }
  return pruned_ && pruned_->ok() ? *pruned_ : whole_;
}

}  // namespace assay
