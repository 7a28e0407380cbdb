#include "run/listener.h"

#include <algorithm>
#include <set>

#include "judge/suspicions.h"

namespace assay {
namespace {

std::set<std::string> suspected_benchmarks(const std::vector<Result>& results) {
  std::set<std::string> names;
  for (const Result& result : results) {
    if (is_suspected(result)) names.insert(result.benchmark);
  }
  return names;
}

void announce(const std::vector<Result>& results,
              const std::function<bool(const Result&)>& is_wanted, const RunListener& listener) {
  std::vector<Result> wanted;
  std::ranges::copy_if(results, std::back_inserter(wanted), is_wanted);
  if (!wanted.empty()) listener.judged(wanted);
}

}  // namespace

void announce_unsuspected(const std::vector<Result>& results, const RunListener& listener) {
  const std::set<std::string> held = suspected_benchmarks(results);
  if (held.empty()) return listener.judged(results);
  announce(
      results, [&](const Result& result) { return !held.contains(result.benchmark); }, listener);
}

void settle_and_announce(std::vector<Result>& results, const Plan& plan,
                         const RunListener& listener) {
  const std::set<std::string> held = suspected_benchmarks(results);
  if (!plan.request.shard) settle_suspicions(results, plan.project.invocation);
  announce(
      results, [&](const Result& result) { return held.contains(result.benchmark); }, listener);
}

}  // namespace assay
