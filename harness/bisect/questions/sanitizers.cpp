#include "bisect/questions/sanitizers.h"

#include <algorithm>
#include <array>

#include "base/parallel.h"
#include "base/text.h"
#include "bisect/probe/mixture.h"
#include "judge/signature/messages.h"

namespace assay::bisect {
namespace {

struct Sanitizer {
  const char* name;
  const char* flag;
};

// Each sanitizer gets a build of its own: a toolchain may have only one, and GCC's two ignore
// log_path when they are combined.
constexpr std::array<Sanitizer, 2> kSanitizers = {
    {{"UndefinedBehaviorSanitizer", "-fsanitize=undefined"},
     {"AddressSanitizer", "-fsanitize=address"}}};

std::string start_of(const fs::path& file) {
  if (!is_present(file)) return "";
  std::string start(1 << 22, '\0');
  start.resize(FileSource(file).read(start));
  return start;
}

SanitizerOutcome sanitize(Prober& prober, const BuiltSide& side, const Sanitizer& sanitizer) {
  const fs::path logs = prober.builder().new_path("sanitizer");
  make_folders(logs);
  Recipe recipe = side.recipe;
  recipe.store.clear();
  // Unoptimized, so that what is reported is the source's doing and not the optimizer's.
  recipe.extra = {sanitizer.flag, "-O0", "-g", "-w"};
  const std::string log_path = fmt::format("log_path=\"{}\"", (logs / "log").string());
  recipe.env["UBSAN_OPTIONS"] = log_path;
  recipe.env["ASAN_OPTIONS"] =
      log_path +
      ":detect_leaks=0:protect_shadow_gap=0:verify_asan_link_order=0:allocator_may_return_null=1";
  const BuildRef build = prober.build(recipe);
  const Capture capture = prober.run(build, prober.known().mode().run.limits.timeout);

  std::string log = capture.folder.empty() ? "" : start_of(capture.folder / kStderr);
  for (const std::string& name : list_folder(logs)) log += "\n" + start_of(logs / name);
  const std::string& variant = side.recipe.variant.name;
  const auto failure = inspect(capture, prober.known().mode().check, Nan::kIsCompared).failure;
  SanitizerOutcome result;
  if (const auto report =
          sanitizer_report_in(replace_all(log, build->made().folder.string() + "/", ""))) {
    result.report = fmt::format("{} ({}, {} at -O0)", *report, sanitizer.name, variant);
    result.is_from_candidates_compiler =
        &side == &prober.known().candidate && !prober.known().spans_revisions();
  } else if (failure) {
    result.problem = fmt::format("with {}, {} {}", sanitizer.flag, variant, failure->reason);
    if (const BuildMessage message = message_of_build(ProbeBuilder::log_of(build->made()));
        build->made().failure && !message.text.empty())
      result.problem = fmt::format("with {}, {} did not build: {}", sanitizer.flag, variant,
                                   one_line(message.text));
  } else if (!ProbeBuilder::has_used_wrapper(build->made())) {
    result.problem = kNoSourceSeen;
  } else if (std::ranges::all_of(side.records, [&](const Record& record) {
               return family_of(prober, side, record) == CompilerFamily::kUnknown;
             })) {
    // An unknown compiler may accept the flag and ignore it.
    result.problem = fmt::format("the compiler of {} is not known to have sanitizers", variant);
  } else {
    result.clean = {sanitizer.name};
  }
  return result;
}

}  // namespace

std::optional<std::string> sanitizer_report_in(std::string_view log) {
  constexpr std::string_view kSummary = "SUMMARY: AddressSanitizer: ";
  for (const std::string_view line : split_lines(log)) {
    if (contains(line, ": runtime error: ")) return one_line(line, 300);
    if (!line.starts_with(kSummary)) continue;
    const std::string_view what = line.substr(kSummary.size());
    const auto harmless = {
        "SEGV", "BUS", "FPE", "ILL", "ABRT", "stack-overflow", "out-of-memory", "allocation-size"};
    const auto is_it = [&](const char* kind) { return what.starts_with(kind); };
    if (!contains(what, "leaked") && std::ranges::none_of(harmless, is_it))
      return one_line(what, 300);
  }
  return std::nullopt;
}

SanitizerOutcome run_sanitizers(Prober& prober) {
  const ReproducedFault& known = prober.known();
  SanitizerOutcome all = {.problem = known.why_no_wrapper};
  if (!all.problem.empty()) return all;
  // The candidate is checked too, since its macros may choose other code.
  std::vector sides = {&known.reference, &known.candidate};
  // A bug in the reference's revision is not in the source that goes wrong.
  if (known.spans_revisions()) sides = {&known.candidate};
  for (const BuiltSide* side : sides) {
    std::array<SanitizerOutcome, kSanitizers.size()> results;
    parallel_for(results.size(), prober.threads(),
                 [&](size_t i) { results[i] = sanitize(prober, *side, kSanitizers[i]); });
    for (const SanitizerOutcome& result : results) {
      if (result.report) return result;
      if (all.problem.empty()) all.problem = result.problem;
      if (!result.clean.empty() && std::ranges::count(all.clean, result.clean[0]) == 0)
        all.clean.push_back(result.clean[0]);
    }
  }
  // Every sanitizer has checked the program on at least one side, which is enough.
  if (all.clean.size() == kSanitizers.size()) all.problem.clear();
  return all;
}

}  // namespace assay::bisect
