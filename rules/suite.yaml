reference: gcc
candidates: [clang]

# A fused multiply-add rounds once where a multiply and an add round twice. With fusing off, every
# variant but fast-math prints the same bytes, and the baselines hold on other processors.
variants:
  gcc:
    env:
      CXX: g++
      CXXFLAGS: -std=c++17 -O2 -ffp-contract=off
    version: $CXX --version
  clang:
    env:
      CXX: clang++
      CXXFLAGS: -std=c++17 -O2 -ffp-contract=off
    version: $CXX --version
  # Reorders floating-point arithmetic, so it shows what a real mismatch looks like.
  fast-math:
    env:
      CXX: g++
      CXXFLAGS: -std=c++17 -O3 -ffast-math
    version: $CXX --version
  cuda:
    env:
      CXX: nvcc
      CXXFLAGS: -std=c++17 -O2 -x cu -arch=native -fmad=false -Xcompiler -ffp-contract=off
    version: $CXX --version
    gpu: true
    optional: true
  # The same arithmetic in other device code: fewer registers, and loads that bypass the L1 cache.
  cuda-tuned:
    env:
      CXX: nvcc
      CXXFLAGS: >-
        -std=c++17 -O2 -x cu -arch=native -fmad=false -Xcompiler -ffp-contract=off
        -maxrregcount=24 -Xptxas -dlcm=cg
    version: $CXX --version
    gpu: true
    optional: true

defaults:
  timeout: 120
  # Keeps the whole suite to about a minute on two cores.
  timing: {min_runs: 5, max_runs: 30, max_seconds: 4}
