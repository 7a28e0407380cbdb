#include "base/text.h"
#include "bisect/questions/launch_log.h"
#include "bisect/questions/launch_values.h"
#include "bisect/questions/questions.h"
#include "judge/compare_outputs.h"
#include "os/host.h"

namespace assay::bisect {
namespace {

constexpr const char* kInjectionPath = "CUDA_INJECTION64_PATH";

fs::path launch_library() { return support_folder() / "libassay_launches.so"; }

// With a folder, the run also saves the buffers that it asks for.
std::vector<Launch> trace_launches(Prober& prober, const BuiltSide& side,
                                   const fs::path& buffers = {}) {
  const fs::path log = prober.builder().new_path("launches");
  Mode traced = prober.known().mode();
  traced.run.env.push_back({{kInjectionPath, literal_value(launch_library().string())},
                            {"ASSAY_LAUNCH_LOG", literal_value(log.string())}});
  if (!buffers.empty())
    traced.run.env.push_back({{"ASSAY_LAUNCH_BUFFERS", literal_value(buffers.string())}});
  const Capture capture = prober.builder().bench().run(side.build, traced, {.observe_gpu = false});
  if (capture.failure && capture.failure->blameless)
    throw Unanswered(capture.variant + " " + capture.failure->reason);
  // Waiting for each kernel can hide a race, and then the launches say nothing about it.
  const bool is_candidate = &side == &prober.known().candidate;
  if (prober.known().fault_in(capture).has_value() != is_candidate) {
    throw Unanswered(is_candidate
                         ? "the fault is gone when each launch is waited for, which points to a "
                           "race between streams or with the host"
                         : "the reference gives another result when each launch is waited for");
  }
  return read_launches(is_present(log) ? read_file(log, kLargestObject) : "");
}

BufferValues values_of(Prober& prober) {
  const ReproducedFault& known = prober.known();
  return {.dtype = reading_of(kFromGpu, known.mode().check, {}).dtype,
          .policy = known.policy(),
          .folder = prober.builder().new_path("buffers"),
          .save = [&](const fs::path& folder) {
            trace_launches(prober, known.reference, folder);
            trace_launches(prober, known.candidate, folder);
          }};
}

}  // namespace

LaunchAnswer find_launch(Prober& prober) {
  const ReproducedFault& known = prober.known();
  if (!known.reference.recipe.variant.gpu || !known.candidate.recipe.variant.gpu)
    throw Unanswered("it needs two gpu variants");
  if (known.fault.kind == FaultKind::kBuild || known.fault.kind == FaultKind::kSlowdown)
    throw Unanswered("it needs a run that goes wrong");
  if (!fs::exists(launch_library()))
    throw Unanswered("this assay was built without the CUDA Toolkit's CUPTI headers");
  for (const BuiltSide* side : {&known.reference, &known.candidate}) {
    const Environment& env = side->recipe.env;
    if (env.contains(kInjectionPath) && !env.at(kInjectionPath).empty())
      throw Unanswered(fmt::format("another tool has set {}", kInjectionPath));
  }
  const auto reference = trace_launches(prober, known.reference);
  const auto again = trace_launches(prober, known.reference);
  const auto locate = [&] {
    return first_difference(reference, again, trace_launches(prober, known.candidate),
                            std::bind_front(&BufferValues::first_wrong, values_of(prober)));
  };
  LaunchAnswer answer = locate();
  // An element comes from a second run of the candidate, which has thereby confirmed it.
  if (answer.element) return answer;
  if (const LaunchAnswer second = locate();
      second.index != answer.index || second.buffer != answer.buffer)
    throw Unanswered(
        fmt::format("one run of the candidate went wrong at launch {}, {}, and another elsewhere",
                    answer.index, answer.kernel));
  return answer;
}

}  // namespace assay::bisect
