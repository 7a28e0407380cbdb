#include "suggest/masks.h"

#include <algorithm>
#include <map>

#include "compare/steps/step_filter.h"
#include "suggest/noise/line_pattern.h"

namespace assay {
namespace {

constexpr size_t kMostDrafts = 200;
constexpr size_t kMostLabels = 12;
constexpr size_t kMostClosers = 3;

// Which noisy lines are tried together for one step, from the widest grouping to the narrowest.
// With kAcrossLabels the rows of a table or a section share a step, as in '^(?:read|sort): (\S+)'.
enum class Grouping { kAcrossLabels, kByLabel, kByWholeLine };

// Lines that one step should cover.
struct MaskDraft {
  std::vector<const NoisyLine*> lines;
  std::vector<std::string> labels;
  std::string gap;
};

// How the line's hidden values are known to be noise, as the end of a step's `why`.
const char* evidence_for(const NoisyLine& line) {
  const auto by_clock = static_cast<size_t>(std::ranges::count_if(
      line.hidden, [&](size_t place) { return line.read.values[place].by_clock; }));
  if (by_clock == line.hidden.size()) return "it follows the clock";
  if (by_clock > 0) return "by the clock and by its label";
  return line.moved ? "it moves and its label or shape says so" : "a guess from its label or shape";
}

bool is_all_by_clock(const NoisyLine* line) {
  return std::ranges::all_of(line->hidden,
                             [&](size_t place) { return line->read.values[place].by_clock; });
}

// A step's `why`, such as "measured time; it follows the clock".
std::string reason_for(const NoisyLine& line) {
  std::vector<std::string> kinds;
  for (const size_t place : line.hidden) {
    std::string kind(name_of(*line.read.values[place].meaning.noise));
    if (std::ranges::count(kinds, kind) == 0) kinds.push_back(std::move(kind));
  }
  const auto first = line.read.values[line.hidden[0]].meaning.noise;
  if (is_all_by_clock(&line) && (first == NoiseKind::kHost || first == NoiseKind::kProcess))
    return join(kinds, " and ") + "; the experiment shows that";
  return fmt::format("{}{}; {}", join(kinds, " and "),
                     line.read.under_label ? ", on the next line" : "", evidence_for(line));
}

// Writes steps until no noisy line is waiting, or none fits. It groups the waiting lines into
// drafts, and for each draft keeps the plainest step that hides exactly what is meant.
class MaskWriter {
 public:
  MaskWriter(const std::vector<RunLines>& runs, std::vector<Lines> blocks,
             const std::vector<NoisyLine>& noisy)
      : runs_(runs), blocks_(std::move(blocks)) {
    for (const NoisyLine& line : noisy) waiting_[{line.run, line.index}] = &line;
  }

  // Tries one step for each draft under this grouping. Returns whether it wrote any.
  bool cover(Grouping grouping) {
    const size_t before = steps_.size();
    for (const MaskDraft& draft : drafts(grouping)) {
      if (!is_waiting(*draft.lines[0])) continue;
      for (Step& step : ways_to_hide(draft)) {
        step.why = reason_for(*draft.lines[0]);
        if (!try_step(step, draft)) continue;
        steps_.push_back(
            {step, !draft.lines[0]->moved, std::ranges::all_of(draft.lines, is_all_by_clock)});
        break;
      }
    }
    return steps_.size() > before;
  }

  std::vector<SuggestedStep> take_steps() { return std::move(steps_); }

 private:
  using LineKey = std::pair<size_t, size_t>;  // run, index

  bool is_waiting(const NoisyLine& line) const { return waiting_.contains({line.run, line.index}); }

  LinePattern pattern_for_line(const NoisyLine& line, PatternExtent extent) const {
    return pattern_of(runs_[line.run][line.index], line.read.values, line.hidden, extent);
  }

  std::vector<MaskDraft> drafts(Grouping grouping) const {
    std::vector<MaskDraft> all;
    std::map<std::string, size_t> places;
    for (const auto& [key, line] : waiting_) {
      const LinePattern pattern =
          pattern_for_line(*line, grouping == Grouping::kByWholeLine ? PatternExtent::kWholeLine
                                                                     : PatternExtent::kLastCapture);
      const LineValue& value = line->read.values[line->hidden[0]];
      const bool joins = grouping == Grouping::kAcrossLabels && !pattern.label.empty() &&
                         (!value.heading.empty() || value.by_clock || value.in_profile ||
                          line->hidden.size() > 1 || value.meaning.noise == NoiseKind::kToolchain);
      const std::string kind = join({line->read.heading, reason_for(*line), pattern.indent,
                                     joins ? "\n" : pattern.label, pattern.rest},
                                    "\n");
      if (!places.contains(kind) && all.size() == kMostDrafts) continue;
      const auto [place, is_new] = places.emplace(kind, all.size());
      MaskDraft& draft = is_new ? all.emplace_back() : all[place->second];
      if (std::ranges::count(draft.labels, pattern.label) == 0) {
        if (draft.labels.size() == kMostLabels) continue;
        draft.labels.push_back(pattern.label);
      }
      if (pattern.gap.size() > draft.gap.size()) draft.gap = pattern.gap;
      draft.lines.push_back(line);
    }
    return all;
  }

  // The scopes to try for a draft. They open at its heading or at the line before it, and close at
  // one of the next few lines or at its own last line.
  std::vector<Scope> scopes_around(const MaskDraft& draft) const {
    const NoisyLine& first = *draft.lines[0];
    const RunLines& lines = runs_[first.run];
    size_t last = first.index;
    for (const NoisyLine* line : draft.lines) {
      if (line->run == first.run && line->heading_index == first.heading_index) last = line->index;
    }
    std::vector<std::optional<std::string>> openers;
    if (first.heading_index) openers.emplace_back(pattern_of_kind(lines[*first.heading_index]));
    if (first.index == 0) {
      openers.emplace_back();
    } else if (first.heading_index != first.index - 1) {
      openers.emplace_back(pattern_of_kind(lines[first.index - 1]));
    }
    std::vector<Scope> scopes;
    for (const auto& from : openers) {
      for (size_t i = last + 1; i < lines.size() && i <= last + kMostClosers; ++i) {
        scopes.push_back({from, pattern_of_kind(lines[i])});
      }
      scopes.push_back({from, pattern_of_kind(lines[last])});
      if (last + 1 == lines.size()) scopes.insert(scopes.end() - 1, {from, std::nullopt});
    }
    return scopes;
  }

  // The steps to try for a draft, the plainest first.
  std::vector<Step> ways_to_hide(const MaskDraft& draft) const {
    const NoisyLine& first = *draft.lines[0];
    std::vector<Step> ways;
    if (first.read.under_label && first.heading_index == first.index - 1) {
      ways.push_back({.pattern = pattern_of_kind(first.read.heading), .following = 1});
    }
    std::vector<std::string> masks;
    for (const PatternExtent extent : {PatternExtent::kLastCapture, PatternExtent::kWholeLine}) {
      LinePattern pattern = pattern_for_line(first, extent);
      pattern.label = any_of_patterns(draft.labels);
      pattern.gap = draft.gap;
      masks.push_back(pattern.text());
    }
    // With no word to hold on to, a pattern would fit any row of numbers.
    const auto is_foreign = [](char c) { return (c & 0x80) != 0; };
    const bool anchored =
        std::ranges::any_of(runs_[first.run][first.index], is_foreign) ||
        std::ranges::any_of(first.read.values, [](const LineValue& value) {
          return !value.label.empty() || value.unit_size > 0 || !value.is_number();
        });
    std::vector<Scope> scopes = scopes_around(draft);
    if (anchored) scopes.insert(scopes.begin(), Scope{});
    for (const Scope& scope : scopes) {
      for (const std::string& mask : masks) {
        ways.push_back({.kind = StepKind::kMask, .pattern = mask, .scope = scope});
      }
    }
    return ways;
  }

  // Whether a step hid, of this line, just the values that are noise.
  bool was_meant(size_t run, const Hidden& hidden) const {
    const auto found = waiting_.find({run, hidden.line - 1});
    if (found == waiting_.end()) {
      const auto next = waiting_.find({run, hidden.line});
      return hidden.dropped && next != waiting_.end() && next->second->read.under_label;
    }
    const NoisyLine& line = *found->second;
    if (hidden.dropped) return line.read.under_label;
    return std::ranges::equal(hidden.masked, line.hidden, [&](Span span, size_t place) {
      const Span meant = line.read.values[place].span;
      return span.begin <= meant.end && meant.begin <= span.end &&
             trim(span.of(hidden.text)) == trim(meant.of(hidden.text));
    });
  }

  // Applies the step to all runs if it hides all of the draft's lines and nothing that was not
  // meant.
  bool try_step(const Step& step, const MaskDraft& draft) {
    for (const auto& pattern : {std::optional(step.pattern), step.scope.from, step.scope.until}) {
      if (pattern && pattern_problem(*pattern)) return false;
    }
    std::vector<Lines> blocks = blocks_;
    std::vector<LineKey> touched;
    for (size_t run = 0; run < blocks.size(); ++run) {
      bool meant = true;
      StepFilter filter(step, 0, [&](const Hidden& hidden) {
        meant = meant && was_meant(run, hidden);
        touched.emplace_back(run, hidden.line - 1);
      });
      Lines scratch;
      filter.apply(blocks[run], scratch, true);
      if (!meant || filter.scope().never_closed()) return false;
    }
    for (const NoisyLine* line : draft.lines) {
      const LineKey key = {line->run, line->index};
      if (is_waiting(*line) && !std::ranges::binary_search(touched, key)) return false;
    }
    for (const LineKey& key : touched) waiting_.erase(key);
    blocks_ = std::move(blocks);
    return true;
  }

  const std::vector<RunLines>& runs_;
  std::vector<Lines> blocks_;                    // as the steps so far leave them
  std::map<LineKey, const NoisyLine*> waiting_;  // the noisy lines that no step hides yet
  std::vector<SuggestedStep> steps_;
};

}  // namespace

std::vector<SuggestedStep> suggest_masks(const std::vector<RunLines>& runs,
                                         std::vector<Lines> blocks,
                                         const std::vector<NoisyLine>& noisy) {
  MaskWriter writer(runs, std::move(blocks), noisy);
  // A long table takes several steps.
  for (size_t labels = 0; labels < kMostDrafts && writer.cover(Grouping::kAcrossLabels);)
    labels += kMostLabels;
  writer.cover(Grouping::kByLabel);
  writer.cover(Grouping::kByWholeLine);
  return writer.take_steps();
}

}  // namespace assay
