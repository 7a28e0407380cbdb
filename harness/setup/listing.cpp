#include "setup/listing.h"

#include <functional>
#include <set>

#include "base/json.h"
#include "execute/build_key.h"
#include "kernel/definition/catalog.h"
#include "setup/settings_json.h"

namespace assay {
namespace {

Json list_kernels(const Project& project) {
  Json kernels = Json::array();
  if (kernel::kernel_names(project).empty()) return kernels;
  for (const kernel::Kernel& each : kernel::load_kernels(project)) {
    Json entry = {{"kernel", each.name}, {"suites", Json::array()}, {"solutions", Json::array()}};
    for (const auto& suite : each.suites) entry["suites"].push_back(suite.name);
    for (const auto& solution : each.solutions) entry["solutions"].push_back(solution.name);
    kernels.push_back(std::move(entry));
  }
  return kernels;
}

// The distinct builds that a run makes. A run that finds a difference makes more, since it builds
// the reference again.
size_t count_builds(const Plan& plan) {
  std::set<std::pair<std::string, size_t>> builds;
  for (const Benchmark& benchmark : plan.benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      if (!mode.build.command) continue;
      const std::string key = build_key(benchmark, mode);
      for (size_t pairing = 0; pairing < plan.pairings(); ++pairing) {
        if (plan.skip_reason(mode, pairing)) continue;
        builds.insert({key, 0});
        if (const Side* candidate = plan.candidate(pairing))
          builds.insert({key, candidate->number});
      }
    }
  }
  return builds.size();
}

std::string setting_text(const Json& value, std::string_view between_items = ", ") {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number()) return fmt::to_string(value.get<double>());
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& item : value.items())
    parts.push_back((value.is_object() ? item.key() + ": " : "") + setting_text(item.value()));
  return parts.empty() ? kNotSet : join(parts, value.is_array() ? between_items : ", ");
}

}  // namespace

Json list_project(const Project& project, const RunRequest& request, bool only_timed) {
  Json listing = {
      {"reference", nullptr}, {"candidates", Json::array()}, {"benchmarks", Json::array()}};
  listing["kernels"] = request.benchmarks.empty() ? list_kernels(project) : Json::array();
  if (!listing["kernels"].empty() && !std::filesystem::exists(project.root / "rules"))
    return listing;
  RunRequest only_named = request;
  only_named.further_modes.earlier = false;
  Plan plan = make_plan(project, only_named);
  if (only_timed) std::erase_if(plan.benchmarks, std::not_fn(&Benchmark::has_timed_mode));
  listing["reference"] = plan.reference().variant.name;
  for (const Side& candidate : plan.candidates())
    listing["candidates"].push_back(candidate.variant.name);
  listing["builds"] = count_builds(plan);
  for (const Benchmark& benchmark : plan.benchmarks) {
    Json modes = Json::array();
    for (const Mode& mode : benchmark.modes) {
      modes.push_back(settings_of(benchmark, mode));
    }
    listing["benchmarks"].push_back(
        {{"benchmark", benchmark.name}, {"file", benchmark.file}, {"modes", std::move(modes)}});
  }
  return listing;
}

std::string listing_text(const Json& listing) {
  std::string text;
  if (!listing["reference"].is_null()) {
    text = fmt::format("reference {}    candidates {}\n", setting_text(listing["reference"]),
                       setting_text(listing["candidates"]));
  }
  for (const Json& benchmark : listing["benchmarks"]) {
    for (const Json& mode : benchmark["modes"]) {
      text += fmt::format("\n{}  ({})\n", label_of(benchmark["benchmark"], mode["mode"]),
                          setting_text(benchmark["file"]));
      for (const auto& item : mode.items()) {
        if (item.key() == "mode") continue;
        text += fmt::format(
            "  {:<14} {}\n", item.key(),
            replace_all(setting_text(item.value(), "\n"), "\n", "\n" + std::string(17, ' ')));
      }
    }
  }
  if (listing.contains("builds")) {
    text +=
        fmt::format("\n{}; a run makes {}\n", count_of(listing["benchmarks"].size(), "benchmark"),
                    count_of(listing["builds"], "build"));
  }
  for (const Json& each : listing["kernels"]) {
    text += fmt::format("\nkernel {}\n  suites         {}\n  solutions      {}\n",
                        setting_text(each["kernel"]), setting_text(each["suites"]),
                        setting_text(each["solutions"]));
  }
  return printable(text);
}

}  // namespace assay
