#include <tests/random_views.hpp>
#include <tests/ripples.hpp>

namespace gradus {
namespace {

using test::random_leaf;

TensorFunction fused_with(Causal mask) {
  return [=](const Tensors& x) { return scaled_dot_product_attention(x[0], x[1], x[2], mask); };
}

// Compares the value and all three gradients. The plain version always works in float64.
void expect_as_plain(const Array& q, const Array& k, const Array& v, const Array& upstream,
                     Causal mask) {
  SCOPED_TRACE("q has " + test::layout(q) + "; k has " + test::layout(k) + "; v has " +
               test::layout(v) + (mask == causal ? "; causal" : ""));
  Tensors ours, plain;
  for (const Array& x : {q, k, v}) {
    ours.emplace_back(x).set_requires_grad(requires_grad);  // keeps the view's strides
    plain.push_back(tensor(x.to(float64), requires_grad));
  }
  const double tolerance = q.dtype() == float32 ? 1e-4 : 1e-11;
  const Tensor y = fused_with(mask)(ours);
  const Tensor expected = plain_attention(plain[0], plain[1], plain[2], mask);
  ASSERT_EQ(y.dtype(), q.dtype());
  ASSERT_CLOSE(y, expected, tolerance);
  y.backward(upstream);
  expected.backward(upstream.to(float64));
  for (size_t i = 0; i < 3; ++i) {
    ASSERT_CLOSE(ours[i].grad(), plain[i].grad(), tolerance) << "The gradient of "
                                                             << "qkv"[i];
  }
}

// Random numbers, in a view that may start late, skip, run backwards or have its axes mixed.
Array scattered(Generator& random, const Shape& shape, DType dtype) {
  const Array view = test::random_view(random, shape);
  int64_t span = view.offset() + 1;
  for (int64_t axis = 0; axis < view.ndim(); ++axis) {
    span += (shape[axis] - 1) * std::max<int64_t>(view.strides()[axis], 0);
  }
  const Array numbers = generate({span}, dtype, cpu, [&](int64_t) { return random.normal(); });
  return {numbers.storage(), dtype, shape, view.strides(), view.offset()};
}

void expect_as_plain_on_views(Generator& random, const Shape& leading, int64_t queries,
                              int64_t keys, DType dtype, Causal mask) {
  const auto matrices = [&](int64_t rows, int64_t columns) {
    Shape shape = leading;
    shape.push_back(rows);
    shape.push_back(columns);
    return scattered(random, shape, dtype);
  };
  const int64_t width = random.integer(1, 20), value_width = random.integer(1, 20);
  const Array q = matrices(queries, width), k = matrices(keys, width);
  const Array v = matrices(keys, value_width);
  expect_as_plain(q, k, v, matrices(queries, value_width), mask);
}

TEST(FusedAttention, AgreesWithPyTorch) {
  const std::vector<Shape> shapes = {{2, 3, 2}, {2, 4, 2}, {2, 4, 5}};
  EXPECT_TRUE(test::matches_pytorch("attention", fused_with({}), shapes));
  EXPECT_TRUE(test::matches_pytorch("causal attention", fused_with(causal), shapes));
}

TEST(FusedAttention, EqualsThePlainOneOnViewsOfAnyRank) {
  test::for_random_cases([](Generator& random) {
    Shape leading(random.integer(0, 4), 0);
    for (int64_t& extent : leading) extent = random.integer(1, 3);
    const Causal mask = random.integer(0, 2) == 0 ? causal : Causal::no;
    const int64_t keys = random.integer(1, 8);
    const int64_t queries = random.integer(1, mask == causal ? keys + 1 : 8);
    const DType dtype = random.integer(0, 2) == 0 ? float32 : float64;
    expect_as_plain_on_views(random, leading, queries, keys, dtype, mask);
  });
}

TEST(FusedAttention, EqualsThePlainOneAcrossTheEdgesOfBands) {
  Generator random(test::seed());
  const std::vector<std::array<int64_t, 2>> lengths = {{31, 31}, {32, 32}, {33, 33},   {63, 63},
                                                       {64, 64}, {65, 65}, {128, 128}, {129, 129},
                                                       {1, 300}, {2, 65},  {65, 100},  {260, 267}};
  for (const auto& length : lengths) {
    for (const DType dtype : {float32, float64}) {
      expect_as_plain_on_views(random, {2}, length[0], length[1], dtype, causal);
      expect_as_plain_on_views(random, {2}, length[1], length[0], dtype, Causal::no);
    }
  }
}

TEST(FusedAttention, TakesWideHeadsAndKeysThatAllHeadsShare) {
  const auto numbers = [](const Shape& shape) { return random_leaf(shape).data().to(float32); };
  const Shape shape = {2, 3, 40, 64};
  expect_as_plain(numbers(shape), broadcast_to(numbers({2, 1, 40, 64}), shape),
                  broadcast_to(numbers({40, 1}), shape), broadcast_to(numbers({}), shape), causal);
}

TEST(FusedAttention, HugeScoresNeitherOverflowNorLetTheFutureIn) {
  const Array keys = array({{-1e15}, {1e15}, {0}}, float32);
  const Array values = array({{1}, {2}, {3}}, float32);
  EXPECT_SAME(scaled_dot_product_attention(ones({3, 1}), keys, values, causal), {{1}, {2}, {2}});
}

TEST(FusedAttention, ANaNQuerySpoilsOnlyItsOwnRow) {
  const Tensor y = scaled_dot_product_attention(tensor({{NAN}, {0.0}}), ones({2, 1}),
                                                tensor({{2.0}, {4.0}}), causal);
  EXPECT_CLOSE(y, {{NAN}, {3}});
}

TEST(FusedAttention, HasTheRightGradientsOfBothOrders) {
  for (const Causal mask : {Causal::no, causal}) {
    EXPECT_GRADIENTS(fused_with(mask),
                     {random_leaf({2, 3, 2}), random_leaf({2, 4, 2}), random_leaf({2, 4, 3})});
    const auto to_itself = [&](const Tensors& x) { return fused_with(mask)({x[0], x[0], x[0]}); };
    EXPECT_GRADIENTS(to_itself, {random_leaf({3, 3})});
  }
}

TEST(FusedAttention, ItsRecordedGradientsAreTheSameAsItsFusedOnes) {
  // Second derivatives are checked against the recorded first ones, which could be wrong together.
  const Tensors x = {random_leaf({2, 3, 2}), random_leaf({2, 4, 2}), random_leaf({2, 4, 3})};
  const Tensor y = fused_with(causal)(x), upstream = random_leaf(y.shape()).detach();
  y.backward(upstream);
  const Tensors recorded = detail::slopes_at(x, y, upstream);
  for (size_t i = 0; i < 3; ++i) EXPECT_CLOSE(recorded[i], x[i].grad(), 1e-11);
}

TEST(FusedAttention, AnyOneInputMayBeTheOnlyOneWithAGradient) {
  for (size_t i = 0; i < 3; ++i) {
    const auto of_one = [&](const Tensors& x) {
      Tensors all = {test::ripple(1, {3, 2}), test::ripple(2, {3, 2}), test::ripple(3, {3, 2})};
      all[i] = x[0];
      return fused_with(causal)(all);
    };
    EXPECT_GRADIENTS(of_one, {random_leaf({3, 2})});
  }
}

TEST(FusedAttention, NoticesThatAnInputWasOverwritten) {
  EXPECT_TRUE(test::safe_from_overwriting(
      fused_with(causal), {random_leaf({3, 2}), random_leaf({3, 2}), random_leaf({3, 2})}));
}

TEST(FusedAttention, IsOneOpWhoseHeadsMergeWithoutACopy) {
  const Tensor x = random_leaf({2, 3, 4, 5});
  const Tensor y = scaled_dot_product_attention(x, x, x);
  EXPECT_EQ(y.node()->op, "attention");
  EXPECT_TRUE(shares_storage(merge_heads(y), y));
}

}  // namespace
}  // namespace gradus
