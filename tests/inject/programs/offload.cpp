// With no device, OpenMP runs the loop on the host and prints the same answer.
#include <cstdio>
#include <vector>

int main() {
  constexpr int kCount = 1 << 20;
  std::vector<float> storage(kCount);
  float* values = storage.data();
#pragma omp target teams distribute parallel for map(from : values [0:kCount])
  for (int i = 0; i < kCount; ++i) values[i] = static_cast<float>(i % 1000) * 0.25F;
  double sum = 0;
  for (const float value : storage) sum += value;
  std::printf("sum %.2f\n", sum);
}
