// The layers that have shaders of their own.
#include <gradus/derivatives.hpp>
#include <tests/on_card.hpp>

namespace gradus::test {
namespace {

using CardLayers = LongOnCard;

TEST_F(CardLayers, GeluInBothForms) {
  const Array x = arange(-12, 12, 0.02, float32).reshape({-1, 3}).T();
  for (const Gelu form : {Gelu::exact, Gelu::tanh}) {
    expect_as_on_host([&](const Tensors& in) { return gelu(in[0], form); }, {x});
    expect_as_on_host([&](const Tensors& in) { return gelu(in[0], form); }, {array({-1e30, 1e30})});
  }
}

TEST_F(CardLayers, LayerNormOfAnyWidth) {
  Generator random(seed());
  for (const int64_t width : {1, 7, 64, 65, 1000}) {
    const Array x = bell_floats(random, {width, 5}), row = bell_floats(random, {width});
    expect_as_on_host(
        [&](const Tensors& in) { return layer_norm(in[0].T(), {width}, in[1], in[2], 0.01); },
        {x, row, -row}, 1e-4);
  }
}

TEST_F(CardLayers, LayerNormOfARowThatHardlyVaries) {
  const Array x =
      4096 + arange(0, 99, 1, float32).reshape({1, -1}) * arange(0, 99, 1, float32) / 8192;
  expect_as_on_host([](const Tensors& in) { return layer_norm(in[0], {99}); }, {x}, 1e-4);
}

TEST_F(CardLayers, LayerNormOfMoreRowsThanOneDispatchHasGroups) {
  const Array x = arange(0, 70'000, 1, float32, "gpu").unsqueeze(1) + array({-1, 1}, float32);
  EXPECT_LT(max(abs(layer_norm(x, {2}, {}, {}, 0) - array({-1, 1}, float32))).item(), 1e-5);
}

TEST_F(CardLayers, TheirGradientsCanBeDifferentiatedAgain) {
  Generator random(seed());
  expect_as_on_host(
      [](const Tensors& in) {
        const Tensor y = gelu(gelu(layer_norm(in[0], {9}, in[1]), Gelu::tanh));
        return grad(sum(y * y), {in[0]}, create_graph)[0];
      },
      {bell_floats(random, {3, 9}), bell_floats(random, {9})}, 1e-3);
}

}  // namespace
}  // namespace gradus::test
