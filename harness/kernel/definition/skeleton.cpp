#include "kernel/definition/skeleton.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/yaml_tree.h"
#include "os/files.h"
#include "rules/project.h"

namespace assay::kernel {
namespace {

constexpr std::string_view kSkeletonDefinition = R"(name: @NAME@
description: out = a * x. Make it your operation, here and in the sources.
axes:
  n: {type: var}                       # each workload gives it; or {type: const, value: 4096}
inputs:                                # in argument order
  a: {shape: null, dtype: float32}     # a scalar, always in host memory
  x: {shape: [n], dtype: float32, scales: [1e-3, 1, 1e3]}   # small and large values are tried too
outputs:
  out: {shape: [n], dtype: float32}
tolerance: {abs: 1e-6, rel: 1e-5}      # |actual - expected| <= abs + rel * |expected|
)";

constexpr std::string_view kSkeletonSource = R"(// @PURPOSE@
#include <assay/kernel.h>
@KERNEL@
extern "C" int assay_kernel(AssayCall* call) {
  const float a = *static_cast<const float*>(call->inputs[0].data);
  const float* x = static_cast<const float*>(call->inputs[1].data);
  const int64_t n = call->inputs[1].shape[0];

  DLTensor* result = call->output(call, 0, DLDataType{kDLFloat, 32, 1}, 1, &n);
  if (!result) return 1;
  float* out = static_cast<float*>(result->data);

  @BODY@
  return 0;
}
)";

constexpr std::string_view kSkeletonCudaKernel = R"(
__global__ void scale(float a, const float* x, float* out, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a * x[i];
}
)";

constexpr std::string_view kSkeletonPython = R"("""@PURPOSE@"""
import numpy as np  # a file that imports torch or triton gets torch tensors instead


def run(a: float, x: np.ndarray) -> np.ndarray:
    return np.float32(a) * x
)";

std::string skeleton_source(std::string_view purpose, bool cuda) {
  const std::string_view body =
      cuda ? "const auto stream = static_cast<cudaStream_t>(call->stream);\n"
             "  scale<<<n / 256 + 1, 256, 0, stream>>>(a, x, out, n);"
           : "for (int64_t i = 0; i < n; ++i) out[i] = a * x[i];";
  return replace_all(replace_all(replace_all(kSkeletonSource, "@PURPOSE@", purpose), "@KERNEL@",
                                 cuda ? kSkeletonCudaKernel : ""),
                     "@BODY@", body);
}

std::string skeleton_workload(const std::string& name, std::string_view uuid, int n) {
  return fmt::format(R"({{"definition": "{}", "workload": {{"uuid": "{}", "axes": {{"n": {}}}, )"
                     R"("inputs": {{"a": {{"type": "scalar", "value": 2.5}}, )"
                     R"("x": {{"type": "random"}}}}}}}})"
                     "\n",
                     name, uuid, n);
}

void require_kernel_name(const std::string& name) {
  const auto plain = [](char c) { return is_name_character(c) || c == '-' || c == '.'; };
  if (name.empty() || name.size() > 100 || name[0] == '.' || name[0] == '-' ||
      !std::ranges::all_of(name, plain)) {
    fail(
        "'{}' cannot name a kernel: use up to 100 letters, digits, '_' and, after the first, '-' "
        "and '.'",
        one_line(name));
  }
}

}  // namespace

std::vector<fs::path> write_skeleton(const std::string& name, SkeletonOptions options) {
  require_kernel_name(name);
  const fs::path folder = find_project_root().value_or(fs::current_path()) / "kernels" / name;
  if (fs::exists(fs::symlink_status(folder))) fail("{} already exists", display_path(folder));

  constexpr std::string_view kReference = "The right answer, and the time to beat. Keep it plain.";
  constexpr std::string_view kSolution = "A solution. Each file in this folder is evaluated.";
  std::vector<std::pair<std::string, std::string>> files = {
      {"definition.yaml", replace_all(kSkeletonDefinition, "@NAME@", yaml_scalar(name))},
      {"workloads/smoke.jsonl", skeleton_workload(name, "small", 1000)},
      {"workloads/full.jsonl",
       skeleton_workload(name, "odd", 4099) + skeleton_workload(name, "large", 1 << 20)}};
  const std::string ending = options.python ? ".py" : ".cpp";
  for (const auto& [stem, purpose] :
       {std::pair("reference", kReference), {"solutions/first", kSolution}}) {
    files.emplace_back(stem + ending, options.python
                                          ? replace_all(kSkeletonPython, "@PURPOSE@", purpose)
                                          : skeleton_source(purpose, false));
  }
  if (options.cuda) {
    // A compiled reference would take the place of the one in Python.
    if (!options.python) files.emplace_back("reference.cu", skeleton_source(kReference, true));
    files.emplace_back("solutions/first_cuda.cu", skeleton_source(kSolution, true));
  }
  std::vector<fs::path> written;
  for (const auto& [file, text] : files) replace_file(written.emplace_back(folder / file), text);
  return written;
}

}  // namespace assay::kernel
