// Three kernels, one after the other. Only `scale` changes under -fmad=false, in last bits. With
// FAULT defined, `offset` gets one element wrong. WORK is the length of `idle`, which is short
// beside the copy that follows it.
#include <cstdio>
#include <vector>

#ifndef WORK
#define WORK 50'000
#endif

constexpr unsigned kCount = 1 << 12;

__global__ void scale(float* values) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = __fdiv_rn(i + 1, 7) * 0.37f + 0.61f;
}

__global__ void offset(const float* values, float* results) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  results[i] = values[i] + 2;
#ifdef FAULT
  if (i == 1000) results[i] = -3;
#endif
}

__global__ void idle(float* unused) {
  float value = *unused;
#pragma unroll 1
  for (int i = 0; i < WORK; ++i) value = __fmaf_rn(value, 0.5f, 1);
  *unused = value;
}

int main() {
  constexpr size_t kBallast = 64 << 20;
  float *values, *results, *ballast;
  cudaMalloc(&values, kCount * sizeof(float));
  cudaMalloc(&results, kCount * sizeof(float));
  cudaMalloc(&ballast, kBallast);
  scale<<<kCount / 128, 128>>>(values);
  offset<<<kCount / 128, 128>>>(values, results);
  idle<<<1, 1>>>(ballast);
  std::vector<float> host(kBallast / sizeof(float));
  cudaMemcpy(ballast, host.data(), kBallast, cudaMemcpyHostToDevice);
  cudaMemcpy(host.data(), results, kCount * sizeof(float), cudaMemcpyDeviceToHost);
  std::puts(host[0] > 0 ? "PASS" : "FAIL");
}
