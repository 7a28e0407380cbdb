#include "lab/bench.h"

#include <algorithm>

#include "base/text.h"
#include "execute/provenance.h"
#include "os/checksum.h"

namespace assay {

Bench::Bench(Lab& lab, size_t index)
    : lab_(lab), index_(index), benchmark_(lab.plan().benchmarks[index]) {}

Bench::~Bench() { lab_.pool_->release(index_, keeps_builds_); }

size_t Bench::index_of(const Mode& mode) const {
  return static_cast<size_t>(benchmark_.find_mode(mode.name) - benchmark_.modes.data());
}

fs::path Bench::folder_of(const char* kind, const Mode& mode, const Side& side) const {
  constexpr size_t kLongestName = 255;
  const std::string& variant = side.variant.name;
  const bool is_own_candidate =
      variant == lab_.plan().reference().variant.name && !side.is_reference();
  // One folder, not three levels: with many small benchmarks, making folders is the main cost.
  const auto part = [](const std::string& name) {
    return "@" + replace_all(replace_all(replace_all(name, "%", "%25"), "@", "%40"), "/", "%2f");
  };
  const fs::path folder =
      lab_.folder() / kind /
      (benchmark_.name + part(mode.name) + part(is_own_candidate ? ".itself" : variant));
  return folder.filename().native().size() <= kLongestName
             ? folder
             : folder.parent_path() / checksum_of(folder.string());
}

std::shared_ptr<Inputs> Bench::inputs(const Variant& variant) {
  return lab_.pool_->inputs(index_, variant);
}

BuildRef Bench::find_build(const Mode& mode, const Side& side, Generation generation) {
  const fs::path logs = folder_of("builds", mode, side) / name_of(generation);
  return lab_.pool_->build(index_, index_of(mode), side, generation, logs / "build.log");
}

BuildRef Bench::build(const Mode& mode, const Side& side, Generation generation) {
  BuildRef build = find_build(mode, side, generation);
  build->ensure();
  return build;
}

BuildRef Bench::build(const Mode& mode, const OwnBuild& own) {
  const fs::path home = lab_.new_path("own");
  const auto make = [this, own, spec = mode.build](const fs::path& parent, size_t /*number*/) {
    const Variant variant = own.variant ? own.variant(parent) : own.side->variant;
    return lab_.executor_.build(spec, variant,
                                {.label = benchmark_.name,
                                 .parent = parent,
                                 .log = parent.string() + ".log",
                                 .inputs = inputs(variant),
                                 .after_copy = own.edit,
                                 .metering = own.metering});
  };
  // A build without a source is known by its folder's name alone, so that is not a common word.
  auto build = std::make_shared<SharedBuild>(SharedBuild::Settings{.stem = home / home.filename(),
                                                                   .make = make,
                                                                   .side = own.side->number,
                                                                   .use = own.use,
                                                                   .home = home});
  build->ensure();
  return build;
}

Capture Bench::run(const BuildRef& build, const Mode& mode, const HowToRun& how) {
  return Lease(*this, build).run(mode, how);
}

std::vector<const Mode*> Bench::earlier_modes(const Mode& mode, size_t side) const {
  const Plan& plan = lab_.plan();
  const auto runs_on_side = [&](const Mode& other) {
    for (size_t pairing = 0; pairing < plan.pairings(); ++pairing) {
      if ((side == 0 || side == pairing + 1) && !plan.skip_reason(other, pairing)) return true;
    }
    return false;
  };
  const Mode* const own = &benchmark_.modes[index_of(mode)];
  std::vector<const Mode*> earlier;
  for (const Mode& other : benchmark_.modes) {
    if (other.runs_before(*own) && other.build == own->build && runs_on_side(other))
      earlier.push_back(&other);
  }
  std::ranges::sort(earlier, [](auto* one, auto* other) { return one->runs_before(*other); });
  return earlier;
}

// Why that build cannot be run, if so. A shared build or `prepare` gets the longest timeout that
// any of its users has. A benchmark whose own timeout is shorter fails here as it would alone, so
// that its verdict does not depend on what runs beside it.
std::optional<Capture> Bench::failure_of(const Build& build, const Mode& mode) const {
  const auto timed_out = [&](const fs::path& log, Stage stage, double timeout) {
    return Capture{.variant = build.variant.name,
                   .folder = log.parent_path(),
                   .failure = Failure{fmt::format("did not {}: the command timed out after {}",
                                                  name_of(stage), format_seconds(timeout)),
                                      "", Stage::kTimeout}};
  };
  if (build.failure && build.failure->failure->blameless) return build.failure;
  const Inputs& inputs = *build.inputs;
  if (const auto& prepare = benchmark_.prepare; prepare &&
                                                prepare->limits.timeout < inputs.timeout &&
                                                inputs.seconds > prepare->limits.timeout)
    return timed_out(inputs.log, Stage::kPrepare, prepare->limits.timeout);
  if (const double timeout = mode.build.limits.timeout;
      timeout < build.spec.limits.timeout && build.seconds > timeout)
    return timed_out(build.log, Stage::kBuild, timeout);
  return build.failure;
}

Provenance Bench::provenance(const Mode& mode) {
  const Side& reference = lab_.plan().reference();
  return provenance_of(benchmark_, mode, reference, build(mode, reference)->made().source_checksum);
}

Lease::~Lease() {
  if (place_) build_->give_back(std::move(place_));
}

Capture Lease::run(const Mode& mode, const HowToRun& how) {
  if (auto failed = bench_.failure_of(build_->made(), mode)) return std::move(*failed);
  if (!place_) place_ = build_->take(bench_.index_);
  make_ready(mode, how);
  return run_here(mode, how);
}

// Brings the workspace to the state in which the mode starts: as built, and then after each earlier
// mode. It keeps as much of the present state as it can.
void Lease::make_ready(const Mode& mode, const HowToRun& how) {
  const std::vector<const Mode*> earlier = bench_.earlier_modes(mode, build_->side());
  std::vector<std::string>& done = place_->modes;
  const auto are_first_of_earlier = [&](size_t count) {
    return count <= earlier.size() &&
           std::ranges::equal(std::span(done).first(count), std::span(earlier).first(count), {}, {},
                              &Mode::name);
  };
  const bool is_usable =
      !place_->is_dirty && place_->benchmark.value_or(bench_.index_) == bench_.index_;
  const bool is_timed_again = is_usable && how.is_timed && done.size() == earlier.size() + 1 &&
                              done.back() == mode.name && are_first_of_earlier(earlier.size());
  if (is_timed_again && place_->workspace.undo_last_run()) return done.pop_back();

  if (!is_usable || !are_first_of_earlier(done.size())) build_->start_over(*place_);
  place_->benchmark = bench_.index_;
  for (const Mode* missing : std::span(earlier).subspan(done.size())) {
    HowToRun quietly = {.observe_gpu = false};
    if (const std::lock_guard lock(bench_.mutex_);
        how.limits_earlier_modes && bench_.usual_seconds_.contains(missing->name))
      quietly.timeout = generous_timeout(bench_.usual_seconds_.at(missing->name));
    quietly.folder = bench_.lab_.new_path("earlier");
    run_here(*missing, quietly);
    remove_tree(quietly.folder);
  }
  if (is_timed_again && !place_->workspace.build().failure) place_->workspace.checkpoint();
}

Capture Lease::run_here(const Mode& mode, const HowToRun& how) {
  Lab& lab = bench_.lab_;
  const Build& build = place_->workspace.build();
  if (build.failure) return *build.failure;
  std::optional<RunSpec> limited;
  if (how.timeout && *how.timeout < mode.run.limits.timeout)
    limited.emplace(mode.run).limits.timeout = *how.timeout;
  fs::path folder = how.folder;
  if (folder.empty()) folder = lab.new_path("outputs");
  if (how.folder.empty() && !build_->home().empty()) folder = build_->home() / folder.filename();

  std::unique_lock turn(bench_.turn_, std::defer_lock);
  if (build.takes_turns()) turn.lock();
  place_->is_dirty = true;
  const bool observe_gpu = how.observe_gpu.value_or(build.variant.gpu && !how.preload);
  // A timed run that is not observed gives the host's times, which recording would spoil.
  const bool skip_from_gpu = !mode.is_compared() || (how.is_timed && !observe_gpu);
  Capture capture = lab.executor_.run(
      place_->workspace, limited ? *limited : mode.run,
      {(how.is_timed ? "timing " : "running ") + label_of(bench_.benchmark_.name, mode.name),
       folder, observe_gpu, how.preload, skip_from_gpu, how.is_judged, how.metering});
  place_->modes.push_back(mode.name);
  place_->is_dirty = how.preload.has_value() || capture.was_disturbed;

  if (build.doubt) capture.warnings.push_back(*build.doubt);
  if (!build.variant.revision.empty() && !versioned_folder(mode)) {
    capture.warnings.push_back(
        {WarningKind::kSameVariant,
         printable(fmt::format("the rule has no source, so the revision '{}' changes nothing in it",
                               build.variant.revision))});
  }
  if (const std::lock_guard lock(bench_.mutex_); build_->side() == 0)
    bench_.usual_seconds_.try_emplace(mode.name, capture.seconds);
  return capture;
}

}  // namespace assay
