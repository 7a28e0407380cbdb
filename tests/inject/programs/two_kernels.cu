// Two kernels of about equal length. The argument sets the steps of the first, and so its time, but
// not its result: the iteration has long converged.
#include <cstdio>
#include <cstdlib>

constexpr int kThreads = 128;
constexpr int kSteadySteps = 800000;

__device__ void converge(float* values, int steps) {
  float value = values[threadIdx.x];
  for (int step = 0; step < steps; ++step) value = value * 0.5f + threadIdx.x;
  values[threadIdx.x] = value;
}

__global__ void planted(float* values, int steps) { converge(values, steps); }
__global__ void steady(float* values, int steps) { converge(values, steps); }

int main(int argc, char** argv) {
  float* values = nullptr;
  if (argc != 2 || cudaMalloc(&values, kThreads * sizeof(float)) != cudaSuccess) return 1;
  cudaMemset(values, 0, kThreads * sizeof(float));
  for (int round = 0; round < 5; ++round) {
    planted<<<1, kThreads>>>(values, std::atoi(argv[1]));
    steady<<<1, kThreads>>>(values, kSteadySteps);
  }
  float last = 0;
  if (cudaMemcpy(&last, values + kThreads - 1, sizeof last, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  std::printf("limit %.3f\n", last);
}
