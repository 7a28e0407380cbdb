// Launches one kernel in the way that the argument names. Like many real programs it checks no
// errors, so only an observer can tell whether anything ran.
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <string>

__device__ unsigned calls;
__global__ void count() { atomicAdd(&calls, 1); }
__global__ void poke(int* at) { *at = 7; }

// An index that is known only at run time keeps the array in local memory.
__global__ void spill(int step) {
  volatile unsigned values[110];
  for (int i = 0; i < 110; ++i) values[i * step % 110] = i;
  calls = values[step];
}

void launch(int times, cudaStream_t stream = nullptr) {
  for (int i = 0; i < times; ++i) count<<<1, 1, 0, stream>>>();
}

cudaStream_t new_stream() {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  return stream;
}

void launch_graph(int times) {
  cudaStream_t stream = new_stream();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  launch(10, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  for (int i = 0; i < times; ++i) cudaGraphLaunch(executable, stream);
}

// The kernels take as long either way, but the program does not.
void time_steps(bool synchronized) {
  launch(1);
  cudaDeviceSynchronize();
  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < 10000; ++step) {
    launch(1);
    if (synchronized) cudaDeviceSynchronize();
  }
  cudaDeviceSynchronize();
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  std::fprintf(stderr, "steps: %.6f s\n", spent.count());
}

int main(int argc, char** argv) {
  const std::string way = argc > 1 ? argv[1] : "plain";
  std::puts("result 42");
  std::fflush(stdout);
  if (way == "streams") {
    launch(10, new_stream());
    launch(10, new_stream());
  } else if (way == "graph") {
    launch_graph(3);
  } else if (way == "reset") {
    launch(10);
    cudaDeviceReset();
    launch(10);
  } else if (way == "too-many-threads") {
    count<<<1, 4096>>>();
  } else if (way == "too-many-later" || way == "no-blocks-later") {
    launch(10);
    spill<<<way == "no-blocks-later" ? 0 : 1, way == "no-blocks-later" ? 1 : 4096>>>(1);
  } else if (way.rfind("fault", 0) == 0) {
    launch(10);
    poke<<<1, 1>>>(nullptr);
    if (way != "fault-last") launch(10);
    if (way == "fault-reset") cudaDeviceReset();
    return 0;
  } else if (way == "spill") {
    spill<<<1, 1>>>(argc);
  } else if (way == "steps" || way == "synchronized-steps") {
    time_steps(way != "steps");
  } else {
    launch(way == "many" ? 200000 : 10);
  }
  if (way != "unsynchronized") cudaDeviceSynchronize();
  if (way == "quick-exit") _exit(0);
}
