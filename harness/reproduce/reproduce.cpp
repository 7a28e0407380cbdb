#include "reproduce/reproduce.h"

#include <algorithm>

#include "base/text.h"
#include "execute/through.h"
#include "lab/expectation.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "store/outputs.h"

namespace assay {
namespace {

// Reads VARIANT or VARIANT@REVISION. A variant's own name may hold an @ too, and so may a revision.
Variant variant_named(const Suite& suite, const std::string& name) {
  const std::vector<std::string> known = suite.variant_names();
  for (size_t at = name.rfind('@');
       std::ranges::count(known, name) == 0 && at != name.npos && at > 0;
       at = name.rfind('@', at - 1)) {
    if (std::ranges::count(known, name.substr(0, at)) > 0)
      return at_revision(suite.variant(name.substr(0, at)), name.substr(at + 1));
  }
  return suite.variant(name);
}

void print_streams(const Capture& capture, const ReproduceListener& listener) {
  for (const auto& [stream, print] :
       {std::pair(kStdout, &listener.out), {kStderr, &listener.err}}) {
    if (const OutputFile* file = raw_stream(capture, stream))
      read_in_pieces(*open_output(*file), *print);
  }
}

}  // namespace

Plan plan_reproduction(const Project& project, const ReproduceRequest& request) {
  if (const auto& keep = request.keep; keep && !is_new_or_empty_folder(*keep))
    fail("--keep needs a new or empty folder, and '{}' is not one", *keep);
  Plan plan = make_plan(project, {.benchmarks = {request.benchmark},
                                  .reference = request.reference,
                                  .candidates = std::vector<std::string>(),
                                  .further_modes = {.checks = false}});
  if (plan.benchmarks.size() != 1)
    fail("that matches {}; name one", count_of(plan.benchmarks.size(), "benchmark"));
  if (request.variant != plan.reference().variant.name) {
    plan.sides.push_back({variant_named(plan.suite, request.variant), 1});
    check_environments(plan);
  }
  const auto is_named = [](const Mode* mode) { return !mode->is_supporting; };
  if (std::ranges::none_of(modes_to_reproduce(plan), is_named)) {
    fail("there is nothing to run for '{}': {}", request.benchmark,
         plan.skip_reason(plan.benchmarks.front().modes.back(), 0).value_or(""));
  }
  return plan;
}

std::vector<const Mode*> modes_to_reproduce(const Plan& plan) {
  std::vector<const Mode*> modes;
  for (const Mode& mode : plan.benchmarks.front().modes) {
    if (!plan.skip_reason(mode, 0)) modes.push_back(&mode);
  }
  std::ranges::sort(modes, [](auto* one, auto* other) { return one->runs_before(*other); });
  return modes;
}

std::vector<ReproducedMode> reproduce(const Plan& plan, const std::optional<std::string>& keep,
                                      const LabOptions& options,
                                      const ReproduceListener& listener) {
  catch_interrupts();
  const Side& side = plan.sides.back();
  if (const auto why = probe_variant(plan.project, side.variant).unavailable)
    fail("the variant '{}' is unavailable: {}", side.variant.name, *why);
  Lab lab(plan, options, ScratchUse{.folder = keep.value_or(""), .repeats = false});
  Bench bench(lab, 0);
  if (keep) bench.keep_builds();

  std::vector<ReproducedMode> outcomes;
  std::set<BuildRef> builds;
  for (const Mode* mode : modes_to_reproduce(plan)) {
    const BuildRef build = bench.build(*mode, side);
    const bool is_new = builds.insert(build).second;
    if (build->made().failure && !is_new) continue;
    const Capture capture = bench.run(build, *mode);
    // A NaN is no failure in a mode that runs only for the files that it leaves.
    const auto failure = inspect(capture, vouched_mode(bench, *mode, capture).check,
                                 mode->is_supporting ? Nan::kIsCompared : Nan::kFails)
                             .failure;
    if (!mode->is_supporting || failure) {
      print_streams(capture, listener);
      outcomes.push_back({mode->name, failure});
    }
    if (failure) {
      listener.note(fmt::format("assay: {}: {} {}", label_of(bench.benchmark().name, mode->name),
                                side.variant.name, failure->reason));
    }
    if (keep && is_new) listener.note("assay: the build is in " + build->made().folder.string());
  }
  return outcomes;
}

int status_of(const std::vector<ReproducedMode>& modes) {
  int status = kStatusOk;
  for (const auto& [mode, failure] : modes) {
    if (failure) status = std::max(status, failure->blameless ? kStatusTrouble : kStatusFailed);
  }
  return status;
}

}  // namespace assay
