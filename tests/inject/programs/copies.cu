// Copies a kernel's results to the host in the ways that the arguments name, and prints only PASS.
// It writes what it received to the file `received`, as the output `from-gpu` should have it.
// With FAULT in the environment, one element is wrong. Link it with -lcuda.
#include <cuda.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <vector>

// The device has kDepth layers of kHeight rows of kPitch floats. Pitched copies take kWidth of
// each.
constexpr size_t kWidth = 24, kPitch = 128, kHeight = 4, kDepth = 3;
constexpr size_t kCount = kPitch * kHeight * kDepth, kFloat = sizeof(float);
constexpr size_t kBytes = kCount * kFloat;
constexpr auto kToHost = cudaMemcpyDeviceToHost;

__device__ float symbol[kCount];

// It takes some milliseconds, so that a copy which nobody waits for has not yet arrived.
__global__ void fill(float* values, float first, bool fault) {
  for (const long long start = clock64(); clock64() - start < 5'000'000;) {
  }
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  symbol[i] = values[i] = first + i + (fault && i == kPitch + 5 ? 0.5f : 0);
}
__global__ void speak() { printf("from the device\n"); }

float *device, *pinned;
std::vector<float> pageable(kCount);
cudaStream_t stream;
FILE* received;

void launch(cudaStream_t on = nullptr, float first = 1, float* values = device) {
  fill<<<kCount / 128, 128, 0, on>>>(values, first, std::getenv("FAULT") != nullptr);
}

void note(const float* start, size_t width = kCount, size_t rows = 1, size_t pitch = 0) {
  cudaDeviceSynchronize();
  const uint64_t bytes = width * rows * kFloat;
  std::fwrite(&bytes, sizeof bytes, 1, received);
  for (size_t row = 0; row < rows; ++row) std::fwrite(start + row * pitch, kFloat, width, received);
  std::fflush(received);
}

void copy_plainly() {
  launch();
  cudaMemcpy(pageable.data(), device, kBytes, kToHost);
  note(pageable.data());
}

void copy_3d(bool waits) {
  constexpr size_t kHostPitch = 32;
  launch(stream);
  cudaMemcpy3DParms shape = {};
  shape.srcPtr = make_cudaPitchedPtr(device, kPitch * kFloat, kWidth, kHeight);
  shape.dstPtr = make_cudaPitchedPtr(pinned, kHostPitch * kFloat, kHostPitch, kHeight + 2);
  shape.dstPos = make_cudaPos(2 * kFloat, 1, 1);
  shape.extent = make_cudaExtent(kWidth * kFloat, kHeight, kDepth);
  shape.kind = kToHost;
  waits ? cudaMemcpy3D(&shape) : cudaMemcpy3DAsync(&shape, stream);
  cudaDeviceSynchronize();
  std::vector<float> packed;
  for (size_t row = 0; row < kDepth * kHeight; ++row) {
    const float* start =
        pinned + ((row / kHeight + 1) * (kHeight + 2) + row % kHeight + 1) * kHostPitch + 2;
    packed.insert(packed.end(), start, start + kWidth);
  }
  note(packed.data(), packed.size());
}

cudaGraphExec_t end_capture(cudaStream_t captured) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  cudaStreamEndCapture(captured, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  return executable;
}

// clang-format off
const std::map<std::string, std::function<void()>> kWays = {
  {"plain", copy_plainly},
  {"by-address", [] {
    launch();
    cudaMemcpy(pinned, device, kBytes, cudaMemcpyDefault);
    note(pinned);
    cudaMemcpyAsync(pageable.data(), device, kBytes, cudaMemcpyDefault, stream);
    note(pageable.data());
  }},
  {"async", [] {
    for (cudaStream_t on : {stream, cudaStream_t()}) {
      launch(on, on ? 1 : 2);
      cudaMemcpyAsync(pinned, device, kBytes, kToHost, on);
      note(pinned);
    }
  }},
  {"overwritten", [] {
    for (const float first : {1, 2}) {
      launch(stream, first);
      cudaMemcpyAsync(pinned, device, kBytes, kToHost, stream);
    }
    cudaDeviceSynchronize();
    for (size_t i = 0; i < kCount; ++i) pageable[i] = pinned[i] - 1;
    note(pageable.data());
    note(pinned);
  }},
  {"2d", [] {
    launch();
    cudaMemcpy2D(pageable.data(), 27 * kFloat, device, kPitch * kFloat, kWidth * kFloat, kHeight, kToHost);
    note(pageable.data(), kWidth, kHeight, 27);
    launch(stream, 2);
    cudaMemcpy2DAsync(pinned, 32 * kFloat, device, kPitch * kFloat, kWidth * kFloat, kHeight,
                      cudaMemcpyDefault, stream);
    note(pinned, kWidth, kHeight, 32);
  }},
  {"3d", [] { copy_3d(true); }},
  {"3d-async", [] { copy_3d(false); }},
  {"array", [] {
    const cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>();
    cudaArray_t array = nullptr;
    cudaMallocArray(&array, &floats, kWidth, kHeight);
    launch();
    cudaMemcpy2DToArray(array, 0, 0, device, kPitch * kFloat, kWidth * kFloat, kHeight, cudaMemcpyDeviceToDevice);
    cudaMemcpy2DFromArray(pinned, 32 * kFloat, array, 0, 0, kWidth * kFloat, kHeight, kToHost);
    note(pinned, kWidth, kHeight, 32);
    cuMemcpyAtoH(pinned, reinterpret_cast<CUarray>(array), 0, kWidth * kFloat);
    note(pinned, kWidth);
  }},
  {"symbol", [] {
    launch();
    cudaMemcpyFromSymbol(pageable.data(), symbol, kBytes - kFloat, kFloat);
    note(pageable.data(), kCount - 1);
    launch(stream, 2);
    cudaMemcpyFromSymbolAsync(pinned, symbol, kBytes, 0, kToHost, stream);
    note(pinned);
  }},
  {"driver", [] {
    launch();
    cuMemcpyDtoH(pageable.data(), reinterpret_cast<CUdeviceptr>(device), kBytes);
    note(pageable.data());
    launch(stream, 2);
    cuMemcpyAsync(reinterpret_cast<CUdeviceptr>(pinned), reinterpret_cast<CUdeviceptr>(device), kBytes, stream);
    note(pinned);
  }},
  {"other-directions", [] {
    speak<<<1, 1>>>();
    cudaMemcpy(device, pinned, kBytes, cudaMemcpyDefault);
    cudaMemcpy(device, device + kPitch, kPitch * kFloat, cudaMemcpyDefault);
    cudaMemcpy(pageable.data(), pinned, kBytes, cudaMemcpyDefault);
    copy_plainly();
  }},
  {"beside-capture", [] {
    cudaStream_t captured = nullptr;
    cudaStreamCreateWithFlags(&captured, cudaStreamNonBlocking);
    launch(stream);
    cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal);
    launch(captured);
    cudaMemcpyAsync(pinned, device, kBytes, kToHost, stream);
    cudaGraphLaunch(end_capture(captured), captured);
    note(pinned);
  }},
  // `from-gpu` does not get the results of the rest.
  {"nothing", [] { launch(); }},
  {"quick-exit", [] { _exit(0); }},
  {"graph", [] {
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    launch(stream);
    cudaMemcpyAsync(pinned, device, kBytes, kToHost, stream);
    cudaGraphLaunch(end_capture(stream), stream);
  }},
  {"managed", [] {
    float* managed = nullptr;
    cudaMallocManaged(&managed, kBytes);
    launch(nullptr, 1, managed);
  }},
  {"mapped", [] {
    float* mapped = nullptr;
    cudaHostGetDevicePointer(&mapped, pinned, 0);
    launch(nullptr, 1, mapped);
  }}};
// clang-format on

int main(int count, char** words) {
  received = std::fopen("received", "a");
  cudaMalloc(&device, kBytes);
  cudaMallocHost(&pinned, kBytes);
  cudaStreamCreate(&stream);
  for (int i = 1; i < count; ++i) kWays.at(words[i])();
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 1;
  std::puts("PASS");
}
