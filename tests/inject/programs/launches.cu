// Launches one kernel in the way that the argument names. Like many real programs it checks no
// errors, so only an observer can tell whether anything ran.
#include <unistd.h>

#include <cstdio>
#include <string>

__device__ unsigned calls;
__global__ void count() { atomicAdd(&calls, 1); }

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
  } else {
    launch(way == "many" ? 200000 : 10);
  }
  if (way != "unsynchronized") cudaDeviceSynchronize();
  if (way == "quick-exit") _exit(0);
}
