#include "baseline/review.h"

#include <utility>

#include "base/glob.h"
#include "base/json.h"
#include "base/yaml_tree.h"
#include "baseline/review_summary.h"
#include "compare/absorb.h"
#include "model/rule.h"
#include "report/wording.h"

namespace assay {
namespace {

std::vector<std::string> golden_paths_of(const Refresh& refresh) {
  std::vector<std::string> paths;
  paths.reserve(refresh.golden.size());
  for (const NewGolden& golden : refresh.golden) paths.push_back(printable(golden.path));
  return paths;
}

std::string describe_refresh(const Refresh& refresh) {
  if (refresh.kind == RefreshKind::kNew && !refresh.golden.empty())
    return "a golden file is missing";
  if (refresh.kind == RefreshKind::kDrifted && !refresh.drift->golden.empty())
    return "the reference differs from the golden file";
  switch (refresh.kind) {
    case RefreshKind::kNew:
      return "no baseline is saved yet";
    case RefreshKind::kDrifted:
      return "the reference differs from the baseline";
    case RefreshKind::kForced:
    case RefreshKind::kUnchanged:
      return "the baseline still agrees";
    case RefreshKind::kDamaged:
    case RefreshKind::kRefused:
      break;
  }
  return one_line(refresh.reason, 400);
}

std::string describe_absorbing(const Comparison& drift) {
  const auto tolerance = smallest_tolerance(drift);
  if (!tolerance)
    return drift.difference == Difference::kSpacing ? "policy: tolerance, with no bounds"
                                                    : "no tolerance";
  return fmt::format("abs: {}{}{}", tolerance->abs,
                     tolerance->rel ? fmt::format(", or rel: {}", *tolerance->rel) : "",
                     tolerance->integers ? ", with integers: true" : "");
}

std::string bounds_yaml(const AbsorbingTolerance& tolerance, bool is_scaled) {
  if (is_scaled && tolerance.scaled && !tolerance.integers)
    return fmt::format("scaled: {}", *tolerance.scaled);
  return fmt::format("{}: {}{}", tolerance.rel ? "rel" : "abs",
                     tolerance.rel.value_or(tolerance.abs),
                     tolerance.integers ? ", integers: true" : "");
}

ReviewItem item_of(const Refresh& refresh) {
  ReviewItem item = {.label = label_of(refresh.key.benchmark, refresh.key.mode),
                     .state = std::string(name_of(refresh.kind)),
                     .headline = describe_refresh(refresh),
                     .is_fault = refresh.kind == RefreshKind::kRefused,
                     .key = refresh.key};
  if (!refresh.would_change()) return item;
  item.shared.emplace_back(refresh.agreed.size() > 1 ? "agree today" : "ran alone",
                           join(refresh.agreed, ", "));
  for (const std::string& pin : refresh.pinned) item.shared.emplace_back("known to fail", pin);
  add_changes(item, refresh.changed);
  for (const std::string& path : golden_paths_of(refresh))
    item.own.emplace_back("would write", path);
  if (refresh.kind == RefreshKind::kDrifted) {
    item.comparison = &*refresh.drift;
    if (refresh.changed.empty() && refresh.drift->golden.empty())
      item.shared.emplace_back("changed", "nothing that assay records");
    item.own.emplace_back("would be absorbed by", describe_absorbing(*refresh.drift));
    // These are needed together.
    std::string link = "or, ";
    for (const AbsorbingField& field : smallest_tolerance_by_field(*refresh.drift)) {
      const std::string& name = field.name;
      const auto names_it = [&](const std::string& glob) { return name_matches(glob, name); };
      const std::string bounds = bounds_yaml(
          field.tolerance, !name.empty() && std::ranges::any_of(refresh.scaled_fields, names_it));
      item.own.emplace_back(
          std::exchange(link, "and ") + (name.empty() ? "for numbers in no field" : "under fields"),
          name.empty() ? bounds : fmt::format("{{name: {}, {}}}", yaml_scalar(name), bounds));
    }
  }
  item.shared.emplace_back(
      "from run",
      refresh.run + (refresh.commit.empty() ? "" : ", commit " + short_commit(refresh.commit)));
  return item;
}

std::vector<ReviewItem> items_to_review(const std::vector<Refresh>& refreshes) {
  std::vector<ReviewItem> items;
  for (const Refresh& refresh : refreshes) {
    if (refresh.kind != RefreshKind::kUnchanged) items.push_back(item_of(refresh));
  }
  return items;
}

}  // namespace

std::string render_refresh_line(const Refresh& refresh, const Palette& palette) {
  const std::string state = fmt::format("{:<10}", name_of(refresh.kind));
  return fmt::format(
      "  {} {}  {}\n",
      refresh.kind == RefreshKind::kRefused ? palette.bad(state) : palette.caution(state),
      palette.strong(display_name(label_of(refresh.key.benchmark, refresh.key.mode))),
      refresh.golden.empty() ? describe_refresh(refresh) : join(golden_paths_of(refresh), ", "));
}

std::string render_refresh(const Refresh& refresh, const Palette& palette) {
  return render_review_groups({item_of(refresh)}, palette);
}

std::string render_review_overview(const std::vector<Refresh>& refreshes, const Palette& palette) {
  return render_review_table(items_to_review(refreshes), palette);
}

std::string render_review(const std::vector<Refresh>& refreshes, const Palette& palette) {
  const std::vector<ReviewItem> items = items_to_review(refreshes);
  return render_review_table(items, palette) + render_review_groups(items, palette);
}

Json review_groups_json(const std::vector<Refresh>& refreshes) {
  return review_groups_json(items_to_review(refreshes));
}

std::string render_review_markdown(const std::vector<Refresh>& refreshes) {
  const std::vector<ReviewItem> items = items_to_review(refreshes);
  return "## Baseline review\n\n" +
         (items.empty() ? "No baseline would change.\n" : render_review_items_markdown(items));
}

}  // namespace assay
