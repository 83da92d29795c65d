// The node that record makes. Its rule is called by hand, so these need no op and no backward pass.
#include <tests/gradients.hpp>
#include <tests/if_stopped.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

auto times(double slope) {
  return [slope](const Tensor& grad) -> Tensor { return grad.data() * slope; };
}

Tensor times_y(const Tensor& grad, const Tensor& y) { return grad.data() * y.data(); }

// A joint rule that gives input i the gradient times slopes[i].
JointRule times_each(const std::vector<double>& slopes) {
  return [slopes](const Tensor& grad) {
    Tensors grads;
    for (const double slope : slopes) grads.push_back(times(slope)(grad));
    return grads;
  };
}

// The node of `y` has just these inputs, and its rule gives each the gradient times its slope.
void expect_node(const Tensor& y, const Tensors& inputs, const std::vector<double>& slopes) {
  ASSERT_TRUE(y.requires_grad()) << "One input that requires a gradient is enough for a node.";
  ASSERT_EQ(y.node()->inputs.size(), inputs.size())
      << "The node's inputs are those that require a gradient. A constant has no node to point at.";
  if_stopped("The node's rule runs after record has returned. Does it capture by value?");
  ASSERT_TRUE(y.node()->rule) << "The node has no rule.";
  const Array grad = y.data() + 1;
  const Parts parts = y.node()->rule(grad, y);
  ASSERT_EQ(parts.size(), inputs.size())
      << "The rule gives one part for each of the node's inputs.";
  for (size_t i = 0; i < inputs.size(); ++i) {
    EXPECT_TRUE(y.node()->inputs[i] == inputs[i].node()) << "Keep the inputs in their order.";
    EXPECT_SAME(parts[i], grad * slopes[i]) << "Part " << i << " must be the gradient of input "
                                            << i << " of the node. Did it get that of a constant?";
  }
}

TEST(Record, TheResultHasTheNumbersAndANodeWithARuleForEachInput) {
  const Tensor a = leaf({1, 2}), b = leaf({3, 4});
  const Array numbers = array({11.0, 16.0});
  const Tensor y = record("blend", numbers, wrt(a, times(2)), wrt(b, times(3)));
  EXPECT_TRUE(shares_storage(y, numbers)) << "A view must stay a view, so copy no numbers.";
  ASSERT_NO_FATAL_FAILURE(expect_node(y, {a, b}, {2, 3}));
  EXPECT_EQ(y.node()->op, "blend");
  EXPECT_EQ(y.node()->shape, Shape({2})) << "Does the node come from make_tensor_node?";
  expect_node(record("twice", numbers, wrt(a, times(2)), wrt(a, times(3))), {a, a}, {2, 3});
}

TEST(Record, AConstantIsNoInputOfTheNode) {
  const Tensor x = leaf(1), c = tensor(2.0);
  const auto captive = std::make_shared<int>(0);
  const Tensor y = record("blend", x.data(), wrt(c, [captive](const Tensor& grad) { return grad; }),
                          wrt(x, times(3)), wrt(c, times(4)));
  expect_node(y, {x}, {3});
  EXPECT_EQ(captive.use_count(), 1) << "The rule of a constant is dropped.";
}

TEST(Record, ThereIsNoNodeWhereNoGradientCanFlow) {
  const auto nodes_for = [](const Tensor& x, const Array& result) {
    return int{record("op", result, wrt(x, times(1))).requires_grad()} +
           int{record("op", result, {x}, times_each({1})).requires_grad()};
  };
  EXPECT_EQ(nodes_for(tensor(1.0), array(2.0)), 0) << "Arithmetic on constants builds no graph.";
  EXPECT_EQ(nodes_for(leaf(1), array(2)), 0) << "Integers cannot be nudged, so have no gradient.";
  const Scope scope = no_grad();
  EXPECT_EQ(nodes_for(leaf(1), array(2.0)), 0) << "This is under no_grad(). See is_grad_enabled.";
}

TEST(Record, TheResultIsSavedIfAnyRuleReadsIt) {
  const Tensor x = leaf({1, 2});
  for (const int reader : {0, 1}) {
    std::array edges = {wrt(x, times(2)), wrt(x, times(2))};
    edges[reader] = wrt(x, times_y);
    Tensor y = record("op", array({3.0, 4.0}), edges[0], edges[1]);
    ASSERT_TRUE(y.requires_grad() && y.node()->result) << "Edge " << reader << " reads the result.";
    EXPECT_SAME(**y.node()->result, {3, 4});
    EXPECT_SAME(y.node()->rule(array({10.0, 1.0}), y)[reader], {30, 4}) << "Pass on grad, then y.";
    const std::weak_ptr<TensorNode> node = y.node();
    y = Tensor();
    EXPECT_TRUE(node.expired())
        << "The node keeps itself alive. Save the numbers, with no history.";
  }
}

TEST(Record, TheNodeKeepsNoNumbersThatNoRuleReads) {
  for (const bool joint : {false, true}) {
    Tensor x = leaf({1, 2});
    Tensor y = joint ? record("op", x.data() * 2, {x}, times_each({2}))
                     : record("op", x.data() * 2, wrt(x, times(2)));
    const std::weak_ptr<Storage> input = x.data().storage(), result = y.data().storage();
    const std::shared_ptr<TensorNode> node = y.node();
    x = y = Tensor();
    EXPECT_TRUE(result.expired()) << "Save the result only if an edge reads it.";
    EXPECT_TRUE(input.expired()) << "A lambda that mentions `inputs` holds all their numbers.";
  }
}

TEST(Record, AJointRulesGradientsForConstantsAreLeftOut) {
  const Tensor a = leaf({1, 2}), b = leaf({3, 4}), c = tensor({5.0, 6.0});
  expect_node(record("blend", a.data(), {a, b}, times_each({2, 3})), {a, b}, {2, 3});
  expect_node(record("blend", a.data(), {c, a, c, b}, times_each({2, 3, 4, 5})), {a, b}, {3, 5});
}

TEST(Record, AJointRuleRunsOnceAndOnlyWhenAsked) {
  const Tensor x = leaf(1);
  int runs = 0;
  const Tensor y = record("op", x.data(), {x, x}, [&](const Tensor& grad) {
    ++runs;
    return Tensors(2, grad);
  });
  expect_node(y, {x, x}, {1, 1});
  EXPECT_EQ(runs, 1) << "One call gives the gradients of all the inputs.";
}

TEST(Record, AJointRuleThatMiscountsIsNamed) {
  const Tensor x = leaf(1);
  if_stopped("Count the rule's gradients before reading them, and keep a copy of the op's name.");
  for (const size_t count : {1, 3}) {
    std::string name = "miscounted";
    const Tensor y = record(name, x.data(), {x, x}, times_each(std::vector<double>(count, 1)));
    name.assign(name.size(), '?');
    ASSERT_TRUE(y.requires_grad());
    EXPECT_TRUE(throws_with<GradError>("miscounted", [&] { return y.node()->rule(x, y); }))
        << count << " gradients for 2 inputs. `op` only views its text: capture a std::string.";
  }
}

// Records an op of one to five inputs, some of them constants, with `make(result, inputs, slopes)`.
void expect_any_op(Generator& random, const auto& make) {
  Tensors inputs, tracked;
  std::vector<double> slopes, tracked_slopes;
  std::string kinds = "the inputs are";
  for (int64_t left = random.integer(1, 6); left > 0; --left) {
    const bool constant = random.integer(0, 3) == 0;
    inputs.push_back(constant ? random_leaf({}).detach() : random_leaf({}));
    slopes.push_back(random.uniform());
    kinds += constant ? " constant" : " leaf";
    if (constant) continue;
    tracked.push_back(inputs.back());
    tracked_slopes.push_back(slopes.back());
  }
  SCOPED_TRACE(kinds);
  const Array result = random_leaf(random_shape(random)).data();
  const Tensor y = make(result, inputs, slopes);
  ASSERT_SAME(y, result);
  if (tracked.empty()) {
    EXPECT_FALSE(y.requires_grad()) << "Arithmetic on constants builds no graph.";
  } else {
    expect_node(y, tracked, tracked_slopes);
  }
}

TEST(Record, AnyEdgesMakeANodeOfThoseThatAreTracked) {
  const auto make = [](const Array& result, const Tensors& inputs, const auto& slopes) {
    std::vector<Edge> edges;
    for (size_t i = 0; i < inputs.size(); ++i) edges.push_back(wrt(inputs[i], times(slopes[i])));
    return detail::record("op", result, edges);
  };
  for_random_cases([&](Generator& random) { expect_any_op(random, make); }, 50);
}

TEST(Record, AnyJointRuleAnswersForTheInputsThatAreTracked) {
  const auto make = [](const Array& result, const Tensors& inputs, const auto& slopes) {
    return record("op", result, inputs, times_each(slopes));
  };
  for_random_cases([&](Generator& random) { expect_any_op(random, make); }, 50);
}

TEST(Record, AnyResultIsSavedOnlyForARuleThatReadsIt) {
  const auto check = [](Generator& random) {
    const Tensor x = random_leaf(random_shape(random));
    const Tensor reads = record("op", x.data(), wrt(x, times_y));
    ASSERT_TRUE(reads.requires_grad() && reads.node()->result) << "This rule takes y.";
    EXPECT_SAME(**reads.node()->result, x);
    EXPECT_FALSE(record("op", x.data(), wrt(x, times(1))).node()->result) << "This one does not.";
  };
  for_random_cases(check, 30);
}

}  // namespace
}  // namespace gradus::test
