// The GPU itself launches a kernel of some milliseconds, in the way that WAY names. Build it with
// -rdc=true. With WAY 0 the host launches it.
#include <cstdio>

__global__ void work(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

constexpr long long kCycles = 20'000'000;

cudaGraph_t capture_work(cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  work<<<1, 1, 0, stream>>>(kCycles);
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

#if WAY == 0
void launch(cudaStream_t stream) { work<<<1, 1, 0, stream>>>(kCycles); }

#elif WAY == 1 || WAY == 2  // a child kernel, and a tail launch
__global__ void parent() {
  work<<<1, 1, 0, WAY == 1 ? cudaStreamFireAndForget : cudaStreamTailLaunch>>>(kCycles);
}
void launch(cudaStream_t stream) { parent<<<1, 1, 0, stream>>>(); }

#elif WAY == 3  // a graph that a kernel launches
__global__ void parent(cudaGraphExec_t graph) {
  cudaGraphLaunch(graph, cudaStreamGraphFireAndForget);
}
void launch(cudaStream_t stream) {
  cudaGraphExec_t inner = nullptr;
  cudaGraphInstantiate(&inner, capture_work(stream), cudaGraphInstantiateFlagDeviceLaunch);
  cudaGraphUpload(inner, stream);
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  parent<<<1, 1, 0, stream>>>(inner);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t outer = nullptr;
  cudaGraphInstantiate(&outer, graph, 0);
  cudaGraphLaunch(outer, stream);
}

#elif WAY == 4  // the body of a graph's conditional node
void launch(cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  cudaGraphCreate(&graph, 0);
  cudaGraphNodeParams node = {cudaGraphNodeTypeConditional};
  cudaGraphConditionalHandleCreate(&node.conditional.handle, graph, 1, cudaGraphCondAssignDefault);
  node.conditional.type = cudaGraphCondTypeIf;
  node.conditional.size = 1;
  cudaGraphNode_t added = nullptr;
  cudaGraphAddNode(&added, graph, nullptr, nullptr, 0, &node);
  cudaGraphAddChildGraphNode(&added, node.conditional.phGraph_out[0], nullptr, 0,
                             capture_work(stream));
  cudaGraphExec_t executable = nullptr;
  cudaGraphInstantiate(&executable, graph, 0);
  work<<<1, 1, 0, stream>>>(1);
  cudaGraphLaunch(executable, stream);
}
#endif

int main() {
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  launch(stream);
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return 1;
  std::puts("result 42");
}
