#include <gradus/derivatives.hpp>
#include <gradus/packed_part.hpp>
#include <tests/every_set.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

TEST(Packed, EachPackingHasItsSizeAndItsError) {
  const Array weights = randn({8, 256});
  // Rounding to steps of s leaves an error of s / √12.
  const std::map<Packing, std::pair<int64_t, double>> expected = {
      {Packing::f32, {8192, 0}},     {Packing::f16, {4096, 3e-4}}, {Packing::bf16, {4096, 3e-3}},
      {Packing::q8_0, {2176, 7e-3}}, {Packing::q4_0, {1152, 0.1}}, {Packing::iq4_nl, {1152, 0.09}}};
  for (const auto& [packing, wanted] : expected) {
    const PackedMatrix packed = pack(weights, packing);
    EXPECT_EQ(packed.size(), wanted.first);
    EXPECT_LE(std::sqrt(mean(pow(unpack(packed) - weights, 2)).item()), wanted.second)
        << to_string(packing);
  }
}

TEST(Packed, EverySetOfKernelsMultipliesByWhatThePlainOnesUnpack) {
  Generator random(seed());
  for (const Packing packing : packings) {
    for (const Shape& shape : {Shape{1, 32}, Shape{7, 96}, Shape{263, 64}, Shape{5, 19}}) {
      if (has_blocks(packing) && shape[1] == 19) continue;
      // So small that the scales are among the smallest float16s.
      const PackedMatrix packed = pack(spread(random, shape) * (shape[0] == 7 ? 1e-4 : 1), packing);
      const Array floats = by_reference([&] { return unpack(packed); });
      const auto check = [&] {
        SCOPED_TRACE(to_string(packing) + to_string(shape));
        EXPECT_SAME(unpack(packed), floats);
        for (const int64_t tokens : {0, 1, 3, 9}) {
          const Tensor x = tensor(spread(random, {tokens, shape[1]}), requires_grad);
          const Tensor y = packed_linear(x, packed), upstream = spread(random, y.shape());
          EXPECT_CLOSE(y, linear(x.to(float64), floats), 1e-4);
          y.backward(upstream);
          EXPECT_CLOSE(x.grad(), matmul(upstream.to(float64), floats), 3e-4);
        }
      };
      by_reference(check);
      on_every_set(check);
    }
  }
}

TEST(Packed, RefusesWhatItCannotHold) {
  EXPECT_TRUE(throws_with<ShapeError>("blocks of 32", [] {
    return pack(ones({2, 33}), Packing::q8_0);
  }));
  EXPECT_TRUE(throws_with<ValueError>("f16 cannot hold", [] {
    return pack(full({1, 1}, 1e5), Packing::f16);
  }));
  EXPECT_TRUE(throws_with<ValueError>("cannot hold nan", [] {
    return pack(full({1, 32}, NAN), Packing::q4_0);
  }));
  EXPECT_TRUE(throws_with<ShapeError>("[..., 32]", [] {
    return packed_linear(ones({5}), pack(ones({2, 32}), Packing::q4_0));
  }));
  EXPECT_SAME(unpack(pack(zeros({1, 32}), Packing::iq4_nl)), zeros({1, 32}));
}

TEST(Packed, ALlamaComputesWithTheWeightsThatItsPartsStandFor) {
  const PairedModel model = small_chat_model(false);
  nn::Llama packed = quantised(llama_in(model), Packing::iq4_nl);
  nn::Llama floats(packed.config(), [&](const std::string& name, const Shape&) {
    return nn::plain_part(packed.parts().at(name)->numbers(), packed.config().eps);
  });
  const Tensor tokens = tensor({{3, 258, 4}});
  EXPECT_CLOSE(packed(tokens), floats(tokens), 1e-4);
  EXPECT_EQ(packed.table.describe(), "PackedProjection(32, 259, q8_0)");
  EXPECT_EQ(packed.blocks[0]->up.describe(), "PackedProjection(32, 96, iq4_nl)");
  EXPECT_THROW(packed(tensor({{259}})), IndexError);
  EXPECT_THROW(packed(tensor({{-1}})), IndexError);
}

TEST(FusedLlama, HasThePlainValuesAndBothOrdersOfGradient) {
  Generator random(seed());
  const Tensor x = tensor(spread(random, {3, 2, 38}), requires_grad),
               gain = tensor(spread(random, {38}), requires_grad);
  const Tensor upstream = spread(random, {2, 3, 38});
  const auto everything = [&] {
    const Tensor y = rotary(rms_norm(x, gain, 0.1).transpose(0, 1), turns_at(2, 3, 38));
    const Tensors first = grad({y}, {x, gain}, {upstream});
    const Tensor again = grad({y}, {x}, {upstream}, create_graph)[0];
    return Tensors{y, first[0], first[1], grad((again * again).sum(), gain)};
  };
  const Tensors plain = by_reference(everything);
  on_every_set([&] {
    const Tensors fused = everything();
    for (size_t i = 0; i < plain.size(); ++i) EXPECT_CLOSE(fused[i], plain[i], 1e-4) << i;
  });
}

}  // namespace
}  // namespace gradus::test
