// Chapter 25's device. Each job waits for the card, and leaves its result there.
#if __has_include(<gradus/gpu_device.hpp>)

#include "job.hpp"

namespace gradus::bench {
namespace {

// The words are the op, and how many times to queue it before the wait.
const Job gpu_op_job("gpu op", [](const Given& given) -> Step {
  if (gpu::card().is_software && std::getenv("GRADUS_GPU") == nullptr) {
    throw DeviceError("Vulkan finds no real card");
  }
  return [op = given.word(0), count = std::stoi(given.word(1)), a = given["a"].to("gpu"),
          b = given["b"].to("gpu")] {
    Tensor result;
    for (int i = 0; i < count; ++i) {
      result = op == "matmul" ? matmul(a, b) : op == "add" ? a + b : softmax(a, -1);
    }
    gpu::wait();
    return result;
  };
});

}  // namespace
}  // namespace gradus::bench

#endif
