#include "model/groups.h"

#include <set>
#include <tuple>

#include "model/signature.h"

namespace assay {
namespace {

enum class GroupKind { kWrongAnswer, kCrash, kFailure, kDrift, kKnown };

GroupKind kind_of_group(Verdict verdict, const std::string& signature) {
  if (verdict == Verdict::kMismatch) return GroupKind::kWrongAnswer;
  if (verdict == Verdict::kKnownFailure) return GroupKind::kKnown;
  if (verdict == Verdict::kBaselineDrift) return GroupKind::kDrift;
  return signature.starts_with(kCompilerCrash) ? GroupKind::kCrash : GroupKind::kFailure;
}

}  // namespace

std::vector<Group> groups_of(const Report& report) {
  std::vector<std::tuple<std::string, Verdict, std::string, std::string>> keys;
  std::vector<size_t> failed;
  for (size_t i = 0; i < report.results.size(); ++i) {
    const Result& result = report.results[i];
    auto signature = signature_of(result);
    if (!signature) continue;
    keys.emplace_back(std::move(*signature), result.verdict, result.triage.cause,
                      result.triage.pass);
    failed.push_back(i);
  }
  std::vector<Group> groups;
  for (const std::vector<size_t>& members : indices_by_key(keys)) {
    Group& group = groups.emplace_back(Group{std::get<0>(keys[members.front()])});
    std::set<std::pair<std::string_view, std::string_view>> references;
    for (const size_t member : members) {
      const Result& result = report.results[group.results.emplace_back(failed[member])];
      group.count += result.verdict != Verdict::kReferenceFailed ||
                     references.emplace(result.benchmark, result.mode).second;
    }
  }
  std::ranges::stable_sort(groups, {}, [&](const Group& group) {
    return std::pair(kind_of_group(example_of(report, group).verdict, group.signature),
                     SIZE_MAX - group.count);
  });
  return groups;
}

bool can_be_triaged(const Result& result) {
  return result.verdict == Verdict::kMismatch || (result.verdict == Verdict::kCandidateFailed &&
                                                  result.failure && !result.failed_before_run());
}

}  // namespace assay
