#include <gradus/convolution.hpp>
#include <gradus/convolve.hpp>
#include <tests/expect.hpp>
#include <tests/toy_device.hpp>

namespace gradus::test {
namespace {

detail::Winners winners_on_toy(const Array& x, Pair size, const Slide& slide) {
  const detail::Winners found = slots::find_winners.plain()(toy::inside(x), size, slide);
  return {toy::outside(found.values), toy::outside(found.offsets)};
}

TEST(ToyDevice, ConvolutionAndPoolingReadNothingBack) {
  wrap_kernels([] {
    toy::take_over<slots::convolve>();
    toy::take_over<slots::gradient_of_pictures>();
    toy::take_over<slots::gradient_of_filters>();
    toy::take_over<slots::find_winners, winners_on_toy>();
    toy::take_over<slots::reward_winners>();
  });
  const Array pictures = randn({2, 2, 8, 8}), filters = randn({3, 2, 3, 3});
  const auto gradients_on = [&](Device device) {
    const Tensor x = tensor(pictures.to(device), requires_grad);
    const Tensor w = tensor(filters.to(device), requires_grad);
    toy::read_back.clear();
    avg_pool2d(max_pool2d(conv2d(x, w, {}, {.padding = 1}), 2), 2).sum().backward();
    EXPECT_TRUE(toy::read_back.empty());
    EXPECT_EQ(w.grad().device(), device);
    return Tensors{x.grad(), w.grad()};
  };
  const Tensors there = gradients_on(toy::device()), here = gradients_on(cpu);
  for (const int i : {0, 1}) EXPECT_CLOSE(there[i], here[i], 1e-4);
}

}  // namespace
}  // namespace gradus::test
