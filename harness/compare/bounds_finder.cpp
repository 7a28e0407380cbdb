#include "compare/bounds_finder.h"

#include <algorithm>

#include "base/glob.h"
#include "compare/steps/mask_mark.h"

namespace assay {

bool applies_to_output(const FieldBounds& entry, const Reading& reading) {
  return entry.in.empty() || std::ranges::count(reading.names, entry.in) > 0;
}

std::vector<Span> captures_in_stored(const Pattern& pattern, std::string_view line) {
  const ReadableLine readable(line);
  std::vector<Span> spans = pattern.captures(readable.text());
  if (readable.text().data() == line.data()) return spans;
  size_t done = 0;
  size_t stored = 0;
  for (Span& span : spans) {
    for (size_t* offset : {&span.begin, &span.end}) {
      stored += readable.to_stored(Span{done, *offset}.of(readable.text())).size();
      done = std::exchange(*offset, stored);
    }
  }
  return spans;
}

BoundsFinder::BoundsFinder(const Policy& policy, const Reading& reading,
                           const Calibration& calibration)
    : policy_(policy), calibration_(calibration) {
  for (const LineBounds& line : policy.lines) line_patterns_.emplace_back(line.match);
  for (size_t i = 0; i < policy.fields.size(); ++i) {
    if (!applies_to_output(policy.fields[i], reading)) continue;
    Entry& entry = entries_.emplace_back(Entry{i});
    if (!policy.fields[i].match.empty()) entry.match.emplace(policy.fields[i].match);
  }
}

std::vector<std::string> BoundsFinder::wanted_names() const {
  std::vector<std::string> names;
  for (const Entry& entry : entries_) {
    const std::string& name = policy_.fields[entry.index].name;
    if (!name.empty()) names.push_back(name);
  }
  return names;
}

TableTracker BoundsFinder::table_tracker() const { return TableTracker(wanted_names()); }

bool BoundsFinder::is_uniform() const {
  return line_patterns_.empty() && wanted_names().size() == entries_.size();
}

std::optional<size_t> BoundsFinder::entry_for(const Field& field) const {
  for (const Entry& entry : entries_) {
    const std::string& name = policy_.fields[entry.index].name;
    if (policy_.fields[entry.index].scope != Scope()) continue;
    if (!entry.match && (name.empty() || field.is_named(name))) return entry.index;
  }
  return std::nullopt;
}

std::optional<uint64_t> BoundsFinder::block_of(size_t entry) const {
  const auto blocks = calibration_.blocks.find(entry);
  if (blocks == calibration_.blocks.end()) return std::nullopt;
  const auto block = std::ranges::upper_bound(blocks->second, position_, {}, &ScopeBlock::end);
  if (block == blocks->second.end() || block->begin > position_) return std::nullopt;
  return block->begin;
}

void BoundsFinder::start_line(std::string_view expected_line, uint64_t position) {
  position_ = position;
  line_ = expected_line;
  line_bounds_ = nullptr;
  for (Entry& entry : entries_) entry.groups.reset();
}

std::optional<size_t> BoundsFinder::entry_for(const Field* column, Span number) {
  for (Entry& entry : entries_) {
    if (policy_.fields[entry.index].scope != Scope() && !block_of(entry.index)) continue;
    if (const std::string& name = policy_.fields[entry.index].name; !name.empty()) {
      if (!column) continue;
      const auto [known, is_new] = entry.names.try_emplace(column);
      if (is_new) known->second = column->is_named(name);
      if (!known->second) continue;
    }
    if (!entry.match) return entry.index;
    if (!entry.groups) entry.groups = captures_in_stored(*entry.match, *line_);
    const auto group = std::ranges::partition_point(
        *entry.groups, [&](Span span) { return span.end <= number.begin; });
    if (group != entry.groups->end() && group->begin < number.end) return entry.index;
  }
  return std::nullopt;
}

Calibration::Key BoundsFinder::size_key(size_t entry, const Field* field) const {
  std::string group = field && policy_.fields[entry].match.empty() ? field->group : "";
  if (const auto block = block_of(entry)) group += fmt::format("\n{}", *block);
  return {entry, std::move(group)};
}

Calibration::Key BoundsFinder::sign_key(size_t entry, const Field* field) const {
  if (!field || !field->parent) return size_key(entry, field);
  const Field* whole = field->parent.get();
  for (const Field* above = whole; above; above = above->parent.get()) {
    if (!above->name.empty() && name_matches(policy_.fields[entry].name, above->name))
      whole = above;
  }
  return {entry, whole->group};
}

Allowance BoundsFinder::allowance(std::optional<size_t> entry, const Field* field) {
  const bool tolerant = is_tolerant(policy_.kind);
  if (!entry) {
    for (size_t i = 0; line_ && !line_bounds_ && i < line_patterns_.size(); ++i) {
      if (line_patterns_[i].matches(*line_)) line_bounds_ = &policy_.lines[i].bounds;
    }
    if (!line_bounds_) line_bounds_ = &policy_.bounds;
    if (policy_.kind == PolicyKind::kRounding && line_bounds_ == &policy_.bounds)
      return {.tolerant = true, .is_measured = true};
    if (field && field->is_factor) return {tolerant, {.rel = line_bounds_->rel}};
    return {tolerant, *line_bounds_, policy_.last_digit, policy_.integers};
  }
  const FieldBounds& own = policy_.fields[*entry];
  Allowance allowance = {tolerant, own.bounds, own.last_digit, own.integers};
  if (own.scaled > 0) {
    const auto size = calibration_.sizes.find(size_key(*entry, field));
    if (size != calibration_.sizes.end())
      allowance.bounds.abs = std::min(own.bounds.abs + own.scaled * size->second, DBL_MAX);
  }
  allowance.negated = own.any_sign && calibration_.negated.contains(sign_key(*entry, field));
  return allowance;
}

}  // namespace assay
