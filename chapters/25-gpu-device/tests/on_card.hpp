#pragma once

#include <gradus/attention.hpp>
#include <gradus/networks.hpp>
#include <gradus/pieces.hpp>
#include <tests/needs_gpu.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {

// For tests that take too long for the tutor, which runs only plain TESTs.
class LongOnCard : public testing::Test {
  void SetUp() override { NEEDS_GPU(); }
};

inline gpu::Traffic traffic_of(FunctionRef<void()> work) {
  const gpu::Traffic before = gpu::traffic();
  work();
  return gpu::traffic() - before;
}

inline Array bell_floats(Generator& random, const Shape& shape) {
  return generate(shape, float32, cpu, [&](int64_t) { return random.normal(); });
}

// The op gives the value and the gradients on the card that it gives on the host in float64, and
// reads nothing back.
inline void expect_as_on_host(const std::function<Tensor(const Tensors&)>& op,
                              const std::vector<Array>& operands, double tolerance = 2e-5) {
  const auto outcome = [&](DType dtype, Device device) {
    Tensors inputs;
    for (const Array& x : operands) inputs.push_back(tensor(x.to(dtype).to(device), requires_grad));
    Tensors found = {op(inputs)};
    Generator random(1);
    found[0].backward(bell_floats(random, found[0].shape()).to(device));
    for (const Tensor& x : inputs) found.push_back(x.grad());
    return found;
  };
  Tensors there;
  EXPECT_EQ(traffic_of([&] { there = outcome(float32, "gpu"); }).downloads, 0);
  const Tensors here = outcome(float64, cpu);
  for (size_t i = 0; i < here.size(); ++i) {
    EXPECT_EQ(there[i].device(), gpu::device());
    EXPECT_CLOSE(there[i], here[i], tolerance) << (i == 0 ? "the value" : "a gradient");
  }
}

}  // namespace gradus::test
