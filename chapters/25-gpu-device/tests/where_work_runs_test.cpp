// Which work has a shader, how many dispatches it takes, and which goes by way of the host.
#include <gradus/derivatives.hpp>
#include <gradus/fold.hpp>
#include <gradus/optimizer.hpp>
#include <tests/on_card.hpp>

namespace gradus::test {
namespace {

using WhereWorkRuns = LongOnCard;

// Numbers that the card has, and the host has not.
Array made_on_card(const Array& x) { return x.to("gpu").copy(); }

// How many dispatches it takes, none of which may read anything back.
int64_t dispatches_of(FunctionRef<void()> work) {
  const gpu::Traffic used = traffic_of(work);
  EXPECT_EQ(used.downloads, 0);
  return used.dispatches;
}

// The op gives the host's numbers and dtype, and its result belongs to the card.
void expect_hosts_result(FunctionRef<Tensor(const Tensor&)> op, const Array& x, double tolerance) {
  const Tensor there = op(made_on_card(x)), here = op(x);
  EXPECT_EQ(there.dtype(), here.dtype());
  EXPECT_TRUE(there.numel() == 0 || there.device() == gpu::device());
  EXPECT_CLOSE(there, here, tolerance);
}

TEST_F(WhereWorkRuns, OnlyAnOperandOfSeveralNumbersIsUploaded) {
  const Array x = made_on_card(array({1, 2}, float32)), one = made_on_card(ones({1}));
  Array y;
  const gpu::Traffic used = traffic_of([&] { y = x * 3 + one + array({10, 20}, float32); });
  EXPECT_EQ((Ints{used.uploads, used.bytes_up, used.downloads, used.dispatches}),
            (Ints{1, 8, 0, 3}));
  EXPECT_SAME(y, {14, 27});
}

TEST_F(WhereWorkRuns, AShaderLeavesTheHostsCopyOfItsInputsGood) {
  const Array x = made_on_card(array({1, 2}, float32));
  EXPECT_SAME(x, {1, 2});
  EXPECT_SAME(-x, {-1, -2});
  EXPECT_EQ(dispatches_of([&] { EXPECT_SAME(x, {1, 2}); }), 0);
}

TEST_F(WhereWorkRuns, TruthsAreMadeCopiedAndPickedOnTheCard) {
  const Array x = made_on_card(array({-2, 0, 3}, float32));
  const Array mask = array({true, false, true}).to("gpu");
  std::vector<Array> found;
  dispatches_of([&] {
    found = {x == 0, x != 0, x<0, x <= 0, x> 0, x >= 0, x.to(boolean), mask.copy()};
    found.push_back(index_select(Tensor(x > 0), 0, array({2, 2, 0})).data());
  });
  const Array expected = array({0, 1, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 1, 1,  //
                                1, 0, 1, 1, 0, 1, 1, 1, 0});
  for (int64_t i = 0; i < std::ssize(found); ++i) {
    EXPECT_EQ(found[i].dtype(), boolean) << i;
    EXPECT_SAME(found[i].to(int64), expected.narrow(0, 3 * i, 3)) << i;
  }
}

TEST_F(WhereWorkRuns, DoublesKeepAllTheirDigits) {
  const Array x = array({{0.1, 0.7, -0.3}, {1.1, -0.9, 0.2}}, float64);
  const Array rows = array({1, 1});
  const std::vector<std::function<Tensor(const Tensor&)>> ops = {
      [](const Tensor& a) { return sum(a, 1); },
      [](const Tensor& a) { return gelu(a); },
      [](const Tensor& a) { return softmax(a, 1); },
      [](const Tensor& a) { return layer_norm(a, {3}); },
      [](const Tensor& a) { return matmul(a, a.T()); },
      [](const Tensor& a) { return scaled_dot_product_attention(a, a, a); },
      [](const Tensor& a) { return a.to(float32).to(float64); },
      [&](const Tensor& a) { return index_select(a, 0, rows); },
      [&](const Tensor& a) { return index_add(a, 0, rows, a); }};
  for (const auto& op : ops) expect_hosts_result(op, x, 1e-12);
  manual_seed(3);
  const Array drawn = rand({5}, float64, "gpu");
  manual_seed(3);
  EXPECT_SAME(drawn, rand({5}, float64));
}

TEST_F(WhereWorkRuns, AnAssignmentIsMadeWhereItsTargetIs) {
  const Array values = made_on_card(array({1, 2}, float32));
  const Array there = made_on_card(zeros({2})), here = zeros({2});
  const Array doubles = zeros({2}, float64, "gpu");
  EXPECT_EQ(dispatches_of([&] { assign_(there, values); }), 1);
  assign_(here, values);
  assign_(doubles, array({0.1, 0.2}, float64));
  EXPECT_SAME(there, {1, 2});
  EXPECT_SAME(here, {1, 2});
  EXPECT_SAME(doubles, array({0.1, 0.2}, float64));
}

TEST_F(WhereWorkRuns, NeighbouringAxesAreFoldedAsOneAnd32AtATime) {
  const auto passes = [](const Shape& from, const Shape& to) {
    const Array x = made_on_card(ones(from));
    Array sums;
    const int64_t count = dispatches_of([&] { sums = fold(slots::sum, x, to); });
    EXPECT_SAME(sums, full(to, numel(from) / numel(to)));
    return count;
  };
  EXPECT_EQ(passes({2, 4, 4}, {1, 1, 1}), 1);
  EXPECT_EQ(passes({2, 4, 8}, {1, 1, 1}), 2);
  EXPECT_EQ(passes({2, 3, 4, 5}, {2, 1, 1, 5}), 1);
  EXPECT_EQ(passes({2, 3, 4, 5}, {1, 3, 1, 5}), 2);
}

TEST_F(WhereWorkRuns, AFoldWithNoShaderIsTheHosts) {
  const FoldLoops product = fold_with([](auto a, auto b) { return a * b; });
  EXPECT_SAME(fold(product, made_on_card(array({2, 3, 4}, float32)), {1}), {24});
}

TEST_F(WhereWorkRuns, ASoftmaxOfRowsIsOneDispatchUpToAMillionColumns) {
  const auto passes = [](const Shape& shape) {
    const Tensor x = zeros(shape, float32, "gpu") + 1;
    Tensor y;
    const int64_t count = dispatches_of([&] { y = softmax(x, -1); });
    EXPECT_CLOSE(y[-1][-1] * shape[1], 1, 1e-4);
    return count;
  };
  EXPECT_EQ(passes({3, 300}), 1);
  EXPECT_EQ(passes({1, 1 << 20}), 1);
  EXPECT_GT(passes({1, (1 << 20) + 1}), 1);
  EXPECT_GT(passes({65'536, 2}), 1);
}

TEST_F(WhereWorkRuns, ASoftmaxTakesAnyViewAndAxis) {
  Generator random(seed());
  const Array x = bell_floats(random, {3, 4, 5});
  for (const int64_t axis : {0, 1, 2}) {
    expect_as_on_host([&](const Tensors& in) { return softmax(in[0], axis); }, {x});
  }
  expect_as_on_host([](const Tensors& in) { return softmax(in[0].T(), -1); }, {x});
  expect_as_on_host([](const Tensors& in) { return softmax(in[0][0].narrow(0, 1, 2), -1); }, {x});
}

TEST_F(WhereWorkRuns, ALayerNormIsOneDispatchUpTo65536Columns) {
  const auto passes = [](int64_t width) {
    const Tensor x = made_on_card(ones({1, width}));
    return dispatches_of([&] { layer_norm(x, {width}); });
  };
  EXPECT_EQ(passes(65'536), 1);
  EXPECT_GT(passes(65'537), 1);
}

TEST_F(WhereWorkRuns, ALayerNormsRowsMayComeFromTheHost) {
  const Tensor x = array({{1, 3}}, float32), row = made_on_card(array({2, 5}, float32));
  EXPECT_CLOSE(layer_norm(x, {2}, row, {}, 0), {{-2, 5}}, 1e-5);
  EXPECT_CLOSE(layer_norm(x, {2}, {}, row, 0), {{1, 6}}, 1e-5);
}

TEST_F(WhereWorkRuns, AFirstGradientOfGeluOrLayerNormHasItsOwnShader) {
  const Tensor x = tensor(made_on_card(array({{1, 3}}, float32)), requires_grad);
  const auto passes = [&](const Tensor& y) {
    x.zero_grad();
    return dispatches_of([&] { y.backward(x.detach()); });
  };
  const int64_t of_one_shader = passes(-x);
  EXPECT_EQ(passes(gelu(x)), of_one_shader);
  EXPECT_LE(passes(layer_norm(x, {2})), of_one_shader + 1);
}

TEST_F(WhereWorkRuns, AProductTakesADispatchFor512Steps) {
  for (const int64_t k : {512, 513}) {
    const Array a = made_on_card(ones({3, 2, k})), b = made_on_card(ones({3, k, 70}));
    Array c;
    EXPECT_EQ(dispatches_of([&] { c = matmul(a, b); }), k == 512 ? 1 : 2);
    EXPECT_SAME(c, full({3, 2, 70}, k));
  }
}

TEST_F(WhereWorkRuns, OperandsMayBeEmpty) {
  const auto none = [](const Shape& shape) { return ones(shape, float32, "gpu"); };
  EXPECT_SAME(matmul(none({2, 0}), none({0, 3})), zeros({2, 3}));
  EXPECT_EQ(matmul(none({0, 2}), none({2, 3})).shape(), (Shape{0, 3}));
  EXPECT_EQ(matmul(none({3, 2}), none({2, 0})).shape(), (Shape{3, 0}));
  EXPECT_EQ((none({0, 2}) + 1).shape(), (Shape{0, 2}));
  EXPECT_EQ(index_select(Tensor(none({0, 2})), 1, array({1})).shape(), (Shape{0, 1}));
  EXPECT_EQ(softmax(Tensor(none({2, 0})), 1).shape(), (Shape{2, 0}));
  EXPECT_EQ(layer_norm(Tensor(none({0, 2})), {2}).shape(), (Shape{0, 2}));
}

TEST_F(WhereWorkRuns, SlicesAreMovedAlongAnyAxisAndBackAgain) {
  Generator random(seed());
  const Array x = bell_floats(random, {9, 3, 70}), picks = array({2, 0, 2, 1, 2});
  for (const int64_t axis : {0, 1, 2}) {
    expect_as_on_host(
        [&](const Tensors& in) {
          return index_add(in[0], axis, picks, index_select(in[0], axis, picks));
        },
        {x});
  }
}

TEST_F(WhereWorkRuns, HeadsUpTo128WideGoByTiles) {
  const auto passes = [](int64_t width) {
    const Tensor x = made_on_card(ones({2, width}));
    return dispatches_of([&] { scaled_dot_product_attention(x, x, x); });
  };
  EXPECT_EQ(passes(128), passes(2));
  EXPECT_NE(passes(129), passes(2));
}

TEST_F(WhereWorkRuns, AttentionTakesValuesOfAnotherWidthAndASecondDerivative) {
  Generator random(seed());
  const Array q = bell_floats(random, {3, 2}), k = bell_floats(random, {4, 2});
  const auto attend = [](const Tensors& in) {
    return scaled_dot_product_attention(in[0], in[1], in[2], causal);
  };
  expect_as_on_host(attend, {q, k, bell_floats(random, {4, 5})}, 1e-4);
  expect_as_on_host(
      [&](const Tensors& in) { return grad(sum(pow(attend(in), 2)), {in[0]}, create_graph)[0]; },
      {q, k, bell_floats(random, {4, 2})}, 1e-3);
}

TEST_F(WhereWorkRuns, ATileThatTheMaskHidesIsLeftOut) {
  const Tensor x = made_on_card(ones({4, 2}));
  gpu::longest_span = 7;  // one query, and one key
  const int64_t all = dispatches_of([&] { scaled_dot_product_attention(x, x, x); });
  const int64_t seen = dispatches_of([&] { scaled_dot_product_attention(x, x, x, causal); });
  gpu::longest_span = INT64_MAX;
  EXPECT_EQ(all - seen, 3 + 2 + 1);
}

// Takes a step with these four in the order weight, grad, m, v, and counts its dispatches.
int64_t adamw_with(const std::vector<Array>& x) {
  const optim::AdamStep step = {x[0], x[1], x[2], x[3], 3, 0.1, 0.8, 0.6, 0.05, 0.5};
  return traffic_of([&] { slots::adamw(step); }).dispatches;
}

TEST_F(WhereWorkRuns, AStepOfAdamWIsOneDispatchIfItsArraysAreContiguousFloats) {
  const Array start = arange(1, 17, 1, float64).reshape({4, 2, 2}) / 8;
  const Array expected = start.copy();
  adamw_with({expected[0], expected[1], expected[2], expected[3]});
  for (const DType dtype : {float32, float64}) {
    for (const int transposed : {-1, 0, 2, 3}) {
      std::vector<Array> x;
      for (int i = 0; i < 4; ++i) {
        const Array part = start[i].to(dtype);
        x.push_back(i == transposed ? made_on_card(part.T().copy()).T() : made_on_card(part));
      }
      EXPECT_EQ(adamw_with(x) == 1, dtype == float32 && transposed < 0);
      for (int i = 0; i < 4; ++i) EXPECT_CLOSE(x[i], expected[i], 1e-5) << i;
    }
  }
}

}  // namespace
}  // namespace gradus::test
