#include <gradus/backward.hpp>
#include <gradus/tensor_node.hpp>
#include <tests/every_set.hpp>
#include <tests/overwriting.hpp>
#include <tests/ulps.hpp>

namespace gradus {
namespace {

// The result of `op`, its gradients, the same again from a recorded backward pass, and then the
// gradients of those. The upstream gradients are the same floats on every call.
Tensors result_and_slopes(const TensorFunction& op, const std::vector<Array>& inputs, DType dtype) {
  Generator random(test::seed() + 1);
  const auto upstream = [&](const Tensor& t) {
    return test::spread(random, t.shape(), float32, -1, 1).to(dtype);
  };
  Tensors leaves;
  for (const Array& input : inputs) leaves.push_back(tensor(input.to(dtype), requires_grad));
  const Tensor y = op(leaves), grad = upstream(y);
  Tensors all = {y};
  for (const Tensor& slope : detail::gradients(y, grad, leaves, {})) all.push_back(slope);
  Tensor total = zeros({}, dtype);
  for (const Tensor& slope : detail::gradients(y, grad, leaves, create_graph)) {
    all.push_back(slope);
    total = total + sum(slope * upstream(slope));
  }
  for (const Tensor& bend : detail::gradients(total, ones({}, dtype), leaves, {}))
    all.push_back(bend);
  return all;
}

void expect_like_plain(const TensorFunction& op, const std::vector<Array>& inputs,
                       double tolerance = 2e-5) {
  SCOPED_TRACE("the first input has shape " + to_string(inputs[0].shape()));
  const Tensors expected =
      test::by_reference([&] { return result_and_slopes(op, inputs, float64); });
  test::on_every_set([&] {
    const Tensors actual = result_and_slopes(op, inputs, float32);
    for (size_t i = 0; i < actual.size(); ++i) {
      const char* stages[] = {"the result", "a gradient", "a recorded gradient", "a second slope"};
      const size_t stage = (i + inputs.size() - 1) / inputs.size();
      ASSERT_EQ(actual[i].dtype(), float32);
      ASSERT_CLOSE(actual[i], expected[i], stage < 3 ? tolerance : 10 * tolerance) << stages[stage];
    }
  });
}

Array drawn(const Shape& shape, double limit = 3) {
  return test::spread(test::leaf_generator(), shape, float32, -limit, limit);
}

// The ops that work along the rows of one matrix.
const TensorFunction row_ops[] = {
    [](const Tensors& in) { return softmax(in[0], -1); },
    [](const Tensors& in) { return log_softmax(in[0], -1); },
    [](const Tensors& in) {
      const auto target = [&](int64_t row) { return (in[0].size(1) - 1) / (row + 1); };
      const Array classes = generate({in[0].size(0)}, int64, cpu, target);
      return cross_entropy(in[0], classes, {.reduction = Reduce::each});
    },
    [](const Tensors& in) { return layer_norm(in[0], {in[0].size(1)}, {}, {}, 0.5); },
    [](const Tensors& in) { return relu(in[0]); },
    [](const Tensors& in) { return gelu(in[0]); },
    [](const Tensors& in) { return gelu(in[0], Gelu::tanh); },
};

Tensor affine_norm(const Tensors& in) {
  return layer_norm(in[0], in[1].shape(), in[1], in[2], 0.5);
}

TEST(FusedOps, AgreeWithThePlainCompositionToSecondOrder) {
  for (const int64_t n : {1, 2, 3, 4, 7, 8, 15, 16, 17, 35, 83}) {
    for (const TensorFunction& op : row_ops) expect_like_plain(op, {drawn({3, n})});
    expect_like_plain(affine_norm, {drawn({3, n}), drawn({n}), drawn({n})});
  }
}

TEST(FusedOps, LongRowsStayAccurate) {
  for (const TensorFunction& op : row_ops) expect_like_plain(op, {drawn({2, 5003})});
}

TEST(FusedOps, LayerNormKeepsASmallSpreadAboutALargeMean) {
  test::on_every_set([] {
    for (const int64_t n : {7, 768, 5003}) {
      const Array level = full({2, n}, 1234.567, float32);
      EXPECT_CLOSE(layer_norm(level, {n}), zeros({2, n}), 1e-6);
      const Array x = level + drawn({2, n}, 0.01);
      EXPECT_CLOSE(layer_norm(x, {n}), layer_norm(x.to(float64), {n}), 1e-5);
    }
  });
}

TEST(FusedOps, ASoftmaxAlongTheLastAxisIsOneRecordedOp) {
  test::on_every_set([] {
    const Tensor x = tensor(ones({2, 3}, float32), requires_grad);
    for (const Tensor& y : {softmax(x, -1), softmax(x, 1), log_softmax(x, -1), log_softmax(x, 1)}) {
      EXPECT_EQ(topological_order(*y.node()).size(), 2U) << "Did the plain composition run?";
    }
  });
}

TEST(FusedOps, InputsAndGradientsMayBeViews) {
  for (const TensorFunction& op : row_ops) {
    expect_like_plain([&](const Tensors& in) { return op({in[0].T()}).T(); }, {drawn({19, 19})});
    expect_like_plain([&](const Tensors& in) { return sum(op({in[0][slice(none, 0, -2)]}), 0); },
                      {drawn({6, 19})});
  }
  const auto columns = [](const Tensors& in) {
    return affine_norm({in[0], in[1].T()[0], in[1].T()[1]});
  };
  expect_like_plain(columns, {drawn({3, 19}), drawn({19, 2})});
}

TEST(FusedOps, OtherDtypesAndEmptyBatchesGetThePlainAnswer) {
  for (const TensorFunction& op : row_ops) {
    const Array x = drawn({2, 5}).to(float64);
    const Tensor expected = test::by_reference([&] { return op({x}); });
    test::on_every_set([&] { EXPECT_CLOSE(op({x}), expected, 1e-14); });
    expect_like_plain(op, {drawn({0, 5})});
  }
}

TEST(FusedOps, OverwritingAnOperandNeverChangesAGradientSilently) {
  const auto leaf = [](const Shape& shape) { return tensor(drawn(shape), requires_grad); };
  test::on_every_set([&] {
    for (const TensorFunction& op : row_ops) {
      EXPECT_TRUE(test::safe_from_overwriting(op, {leaf({3, 5})}));
    }
    EXPECT_TRUE(test::safe_from_overwriting(affine_norm, {leaf({3, 5}), leaf({5}), leaf({5})}));
  });
}

TEST(FusedSoftmax, WorksAlongAnyAxisAndOnRowsOfNothing) {
  for (const int64_t axis : {0, 1, 2}) {
    for (const Shape& shape : {Shape{3, 4, 5}, Shape{2, 3, 0}}) {
      expect_like_plain([&](const Tensors& in) { return softmax(in[0], axis); }, {drawn(shape)});
      expect_like_plain([&](const Tensors& in) { return log_softmax(in[0], axis); },
                        {drawn(shape)});
    }
  }
}

TEST(FusedSoftmax, HugeLogitsDoNotOverflow) {
  for (const TensorFunction& op : std::span(row_ops).first(3)) {
    expect_like_plain(op, {drawn({3, 21}) + 1e4});
    expect_like_plain(op, {drawn({3, 21}) - 1e4});
    expect_like_plain(op, {drawn({3, 21}, 1e30)});
  }
}

TEST(FusedSoftmax, AMaskedPlaceGetsExactlyNothing) {
  const Array allowed = arange(21) <= arange(21).unsqueeze(1);
  const Array x = where(allowed, drawn({21, 21}), -test::float_infinity);
  expect_like_plain(row_ops[0], {x});
  test::on_every_set([&] { EXPECT_SAME(softmax(Tensor(x), -1) > 0, allowed); });
}

TEST(FusedOps, NanAndInfinitySpoilOnlyWhatTheyDoInThePlainComposition) {
  const Array x = drawn({5, 19});
  x.set({0, 18}, test::float_nan);
  x.set({1, 3}, test::float_infinity);
  x.set({2, 4}, -test::float_infinity);
  assign_(x[3], -test::float_infinity);
  for (const TensorFunction& op : row_ops) {
    const Tensor expected = test::by_reference([&] { return op({x.to(float64)}); });
    test::on_every_set([&] { EXPECT_CLOSE(op({x}), expected, 1e-5); });
  }
}

TEST(FusedCrossEntropy, IgnoredRowsHaveNoLossAndNoGradient) {
  const auto loss = [](const Tensors& in) { return cross_entropy(in[0], tensor({2, -100, 18})); };
  expect_like_plain(loss, {drawn({3, 19})});
}

TEST(FusedLayerNorm, TheWeightOrTheBiasMayBeMissingOrConstant) {
  const Array x = drawn({3, 19}), row = drawn({19});
  expect_like_plain([](const Tensors& in) { return layer_norm(in[0], {19}, in[1]); }, {x, row});
  expect_like_plain([](const Tensors& in) { return layer_norm(in[0], {19}, {}, in[1]); }, {x, row});
  expect_like_plain(
      [&](const Tensors& in) {
        return affine_norm({x.to(in[0].dtype()), in[0], row});
      },
      {row});
}

TEST(FusedLayerNorm, OneTensorMayBeSeveralInputs) {
  expect_like_plain(
      [](const Tensors& in) {
        return affine_norm({in[0], in[0], in[0]});
      },
      {drawn({19})});
  expect_like_plain(
      [](const Tensors& in) {
        return affine_norm({in[0], in[0][0], 2 * in[0][0]});
      },
      {drawn({3, 19})});
}

TEST(FusedLayerNorm, EveryChunkOfRowsAddsToTheWeightsGradient) {
  expect_like_plain(affine_norm, {drawn({600, 5}), drawn({5}), drawn({5})}, 1e-4);
}

TEST(FusedLayerNorm, ALargeMeanDoesNotSwampTheVariance) {
  expect_like_plain(row_ops[3], {drawn({2, 100}) + 1000}, 1e-3);
}

TEST(FusedGelu, TheSlopeFarFromZeroIsZeroOrOne) {
  test::on_every_set([] {
    for (const Gelu form : {Gelu::exact, Gelu::tanh}) {
      const Tensor x = tensor({-3e38, -1e20, -50.0, 50.0, 1e20, 3e38}, float32, requires_grad);
      gelu(x, form).backward(ones({6}, float32));
      EXPECT_CLOSE(x.grad(), {0, 0, 0, 1, 1, 1}) << "Has 0 been multiplied by an overflow?";
    }
  });
}

}  // namespace
}  // namespace gradus
