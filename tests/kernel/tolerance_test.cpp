#include "kernel/judge/tolerance.h"

#include <gtest/gtest.h>

#include <array>

namespace assay::kernel {
namespace {

ErrorLevel all_off_by(double error) { return {error * error, 1, error}; }

TEST(KernelTolerance, ASubnormalMayBeFlushedToZero) {
  const std::array<float, 4> softmax = {1, 9e-39F, 2e-40F, 3e-42F};
  const std::string_view bytes(reinterpret_cast<const char*>(softmax.data()), sizeof(softmax));
  const Dtype dtype = Dtype::kFloat32;
  const Bound bound =
      unmeasured_bound(dtype, typical_size(dtype, summarize_elements(dtype, bytes), {bytes}));
  EXPECT_GT(bound.rel * bound.size_of(softmax[1]), softmax[1]);
  EXPECT_LT(bound.rel * bound.size_of(0), 1e-30);
}

TEST(KernelTolerance, AnInexactReferenceDoesNotPassWhatIsFarOff) {
  struct Case {
    double own;
    double moved;
    double allowed;
  };
  const Case cases[] = {{0, 1e-7, 256e-7},
                        {1e-6, 1e-7, 256e-6},
                        {1e-3, 1e-7, 0.01},
                        {0.02, 1e-7, 0.06},
                        {1e-3, 1e-3, 0.256}};
  for (const auto& [own, moved, allowed] : cases) {
    const Bound bound = measured_bound({}, Dtype::kFloat32, 1,
                                       {.own = all_off_by(own), .moved = all_off_by(moved)}, 1e6);
    EXPECT_NEAR(bound.rms, allowed, 1e-9) << own << " " << moved;
    EXPECT_NEAR(bound.rel, 2 * allowed, 1e-9) << own << " " << moved;
  }
}

}  // namespace
}  // namespace assay::kernel
