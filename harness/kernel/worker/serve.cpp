#include "kernel/worker/serve.h"

#include <unistd.h>

#include "kernel/worker/channel.h"
#include "kernel/worker/session.h"

namespace assay::kernel {
namespace {

WorkerReply answer(const Received& received, Code& code, std::unique_ptr<Device>& device,
                   std::optional<Session>& session) {
  WorkerReply reply = {.status = Status::kPassed};
  switch (received.request.action) {
    case WorkerAction::kDescribeGpu:
      reply.gpu = describe_gpu();
      break;
    case WorkerAction::kOpen:
      device = received.request.on_gpu ? open_gpu(received.request.use) : open_cpu();
      break;
    case WorkerAction::kSetUp:
      session.emplace(received.descriptor, *device, code);
      break;
    case WorkerAction::kLoad:
      session->load();
      break;
    case WorkerAction::kCall:
      reply.times = session->call(received.request);
      reply.calls_reference = code.calls_reference();
      put_text(reply.kernels, device->launched_kernels());
      break;
    case WorkerAction::kWiden:
      session->widen(received.request);
      break;
    case WorkerAction::kCheckMemory:
      session->check_memory();
      break;
    case WorkerAction::kFetch:
      session->fetch(received.request.slot);
      break;
    case WorkerAction::kRelease:
      session->release();
      break;
  }
  return reply;
}

}  // namespace

void serve(Code& code) {
  std::unique_ptr<Device> device;
  std::optional<Session> session;
  while (const auto received = receive_request()) {
    try {
      send_reply(answer(*received, code, device, session));
    } catch (const CallFailure& failure) {
      send_failure(failure.status, failure.reason, failure.missing_module);
    }
  }
  ::_exit(0);  // without the solution's destructors, which could hang
}

}  // namespace assay::kernel
