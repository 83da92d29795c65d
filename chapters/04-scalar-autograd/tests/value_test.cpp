#include <gtest/gtest.h>

#include <cmath>
#include <gradus/error.hpp>
#include <gradus/value.hpp>
#include <numeric>
#include <tests/if_stopped.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

using Values = std::vector<Value>;

static_assert(!std::is_convertible_v<double, Value>, "or tanh(0.5) would make a Value");

// The doubles that a node with these slopes passes back.
std::vector<double> parts_from(const std::vector<double>& slopes, double gradient) {
  ValueNode node;
  node.data = node.grad = 1000;  // neither has any part in it
  for (const double slope : slopes) {
    node.inputs.push_back(make_node<ValueNode>());
    node.slopes.push_back(slope);
  }
  std::vector<double> parts;
  for (const Gradient& part : node.pass_back(gradient))
    parts.push_back(std::any_cast<double>(part));
  return parts;
}

double total_of(double first, double second) {
  Gradient total = first;
  ValueNode().add(total, second);
  return std::any_cast<double>(total);
}

TEST(ValueNode, EachPartIsTheGradientTimesASlope) {
  test::if_stopped("Every Gradient here holds a double, and any_cast accepts no other type.");
  EXPECT_EQ(parts_from({3, -0.5}, 10), std::vector<double>({30, -5}))
      << "Slopes 3 and -0.5, gradient 10. Multiply each slope by the gradient that is passed in.";
  EXPECT_EQ(parts_from({0, 1, 2}, 2), std::vector<double>({0, 2, 4}))
      << "There is a part for every input, even one of slope 0.";
  EXPECT_EQ(parts_from({}, 10), std::vector<double>()) << "A leaf has no inputs, so no parts.";
}

TEST(ValueNode, APartIsAddedToTheTotal) {
  EXPECT_EQ(total_of(12, 0.5), 12.5) << "12 and 0.5. Put the sum of the two back in `total`.";
}

TEST(ValueNode, AResultRemembersItsOpAndEachEdge) {
  const Value a(2), b(5);
  const Value y("mix", 7, {{a, 3}, {b, -4}});
  EXPECT_EQ(y.data(), 7) << "The node that is there already holds the number.";
  EXPECT_EQ(y.node().op, "mix") << "Store the name of the op.";
  ASSERT_EQ(y.node().inputs.size(), 2U) << "Each edge gives one input.";
  ASSERT_EQ(y.node().slopes.size(), 2U) << "Each edge gives one slope.";
  EXPECT_TRUE(y.node().inputs[0].get() == &a.node() && y.node().inputs[1].get() == &b.node())
      << "Point to each input's own node, in order. A copy would take the gradient in its place.";
  EXPECT_EQ(y.node().slopes[1], -4) << "Slope i belongs to input i.";
}

TEST(ValueNode, AnInputUsedTwiceHasTwoEdges) {
  const Value x(3);
  EXPECT_EQ(Value("square", 9, {{x, 3}, {x, 3}}).node().inputs.size(), 2U) << "Keep every edge.";
}

TEST(ValueNode, AResultKeepsItsInputsAlive) {
  const Value x(2);
  const Value y("same", 2, {{x, 1}});
  ASSERT_EQ(y.node().inputs.size(), 1U) << "Each edge gives one input.";
  EXPECT_EQ(y.node().inputs[0].use_count(), 2) << "Copy the input's shared_ptr, to share its node.";
}

TEST(ValueNode, AnyResultPassesBackAlongItsOwnEdges) {
  test::for_random_cases([](Generator& random) {
    const Value a(random.normal()), b(random.normal());
    const double first = random.normal(), second = random.normal(), gradient = random.normal();
    SCOPED_TRACE(testing::Message()
                 << "slopes " << first << " and " << second << ", gradient " << gradient);
    const Value y("any", random.normal(), {{a, first}, {b, second}});
    const Gradients parts = y.node().pass_back(gradient);
    ASSERT_EQ(parts.size(), 2U) << "There is one part for each edge.";
    EXPECT_DOUBLE_EQ(std::any_cast<double>(parts[0]), first * gradient) << "Slopes multiply.";
    EXPECT_DOUBLE_EQ(std::any_cast<double>(parts[1]), second * gradient) << "Slopes multiply.";
  });
}

TEST(ValueNode, AnyTwoPartsAddUp) {
  test::for_random_cases([](Generator& random) {
    const double first = random.normal(), second = random.normal();
    EXPECT_DOUBLE_EQ(total_of(first, second), first + second) << "Where routes meet, parts add.";
  });
}

TEST(Value, ANumberMayStandOnEitherSide) {
  const auto check = [](const auto& function, double value, double slope) {
    const Value x(4);
    const Value y = function(x);
    y.backward();
    EXPECT_EQ(y.data(), value);
    EXPECT_EQ(x.grad(), slope) << "where the value is " << value;
  };
  check([](const Value& x) { return 1 + (x + 2); }, 7, 1);
  check([](const Value& x) { return 3 * (x * 2); }, 24, 6);
  check([](const Value& x) { return x - 1; }, 3, 1);
  check([](const Value& x) { return 2 - x; }, -2, -1);
  check([](const Value& x) { return x / 2; }, 2, 0.5);
  check([](const Value& x) { return 2 / x; }, 0.5, -0.125);
}

TEST(Value, FollowsIeee) {
  EXPECT_EQ(log(Value(0)).data(), -INFINITY);
  EXPECT_EQ((1 / Value(0)).data(), INFINITY);
  EXPECT_TRUE(std::isnan(log(Value(-1)).data()));
}

TEST(Backward, EveryValueOnTheWayGetsItsGradient) {
  test::if_stopped("The seed must hold a double: write 1.0, not 1. And every node is wanted.");
  const Value w(0.5);
  const Value miss = w * 2 - 6;
  const Value loss = miss * miss;
  loss.backward();
  EXPECT_EQ(w.grad(), -20)
      << "In (2w - 6)^2 at 0.5. Is the seed 1, and does the table reach `grad`?";
  EXPECT_EQ(miss.grad(), -10) << "The values between the leaves and the root get theirs too.";
  EXPECT_EQ(loss.grad(), 1) << "The root moves exactly as far as itself.";
}

TEST(Backward, AValueUsedTwiceReceivesBothGradients) {
  const Value x(3);
  const Value u = x * x;
  const Value y = u + u;
  y.backward();
  EXPECT_EQ(y.data(), 18);
  EXPECT_EQ(u.grad(), 2);
  EXPECT_EQ(x.grad(), 12) << "Do the gradients add up, or overwrite each other?";
}

TEST(Backward, ASharedInnerValuePassesItsGradientOnOnce) {
  const Value x(2);
  const Value h = 3 * x;
  (h * h + (h + 1) * h).backward();
  EXPECT_EQ(x.grad(), 75) << "Did h pass its gradient back before it was complete?";
}

TEST(Backward, ASecondCallAddsTheSameAgainUntilZeroGrad) {
  const Value x(3);
  const Value y = 2 * (x * x);
  EXPECT_EQ(x.grad(), 0);
  y.backward();
  y.backward();
  EXPECT_EQ(x.grad(), 24) << "Each call adds 12 to what is there, and starts from a seed of 1.";
  x.zero_grad();
  y.backward();
  EXPECT_EQ(x.grad(), 12) << "Did the earlier calls' gradients flow back again?";
}

TEST(Backward, ReachesOnlyWhatTheResultDependsOn) {
  const Value x(3);
  const Value aside = x * 5;
  (x * 2).backward();
  EXPECT_EQ(x.grad(), 2);
  EXPECT_EQ(aside.grad(), 0);
}

TEST(Backward, AnyPolynomialHasItsSlopeAddedAtEachCall) {
  const auto check = [](Generator& random) {
    const Value x(random.normal());
    Value total(random.normal()), power = x;
    double slope = 0;
    const int64_t degree = random.integer(1, 6), calls = random.integer(1, 4);
    for (int64_t n = 1; n <= degree; ++n, power = power * x) {
      const double coefficient = random.normal();
      total = total + coefficient * power;
      slope += coefficient * n * std::pow(x.data(), n - 1);
    }
    for (int64_t i = 0; i < calls; ++i) total.backward();
    EXPECT_NEAR(x.grad(), calls * slope, 1e-8)
        << calls << " calls on a polynomial of degree " << degree << ". Does each add its slope?";
  };
  test::for_random_cases(check, 100);
}

TEST(Lifetime, AChainOfAMillionOpsIsWalkedAndDroppedWithoutRecursion) {
  const Value x(1);
  Value y = x;
  for (int i = 0; i < 1'000'000; ++i) y = -y;
  y.backward();
  EXPECT_EQ(x.grad(), 1);
  const std::weak_ptr<Node> inner = y.node().inputs[0];
  y = x;
  EXPECT_TRUE(inner.expired());
}

TEST(Lifetime, AGraphLivesExactlyAsLongAsItsResult) {
  Value z = exp(Value(1)) * 2;
  const std::weak_ptr<Node> y = z.node().inputs[0];
  const std::weak_ptr<Node> x = y.lock()->inputs[0];
  z.backward();
  EXPECT_FALSE(x.expired());
  z = Value(0);
  EXPECT_TRUE(y.expired()) << "Does exp hold on to its own result?";
  EXPECT_TRUE(x.expired());
}

TEST(FiniteDifferences, NudgeEachCoordinateBothWays) {
  const auto square = [](const Values& x) { return Value(x[0].data() * x[0].data()); };
  EXPECT_EQ(finite_differences(square, {3}, 0.5), std::vector<double>({6}))
      << "x^2 at 3, nudged by 0.5. Go both ways, so that the run is twice the nudge.";
}

TEST(FiniteDifferences, NudgeOneCoordinateAtATime) {
  const auto product = [](const Values& x) { return Value(x[0].data() * x[1].data()); };
  EXPECT_EQ(finite_differences(product, {3, 5, 7}, 0.5), std::vector<double>({5, 3, 0}))
      << "x0 * x1 at (3, 5, 7). Is each coordinate put back before the next is nudged?";
}

TEST(FiniteDifferences, UseTheNudgeThatTheyAreGiven) {
  const auto cube = [](const Values& x) { return Value(std::pow(x[0].data(), 3)); };
  EXPECT_EQ(finite_differences(cube, {2}, 1), std::vector<double>({13}))
      << "x^3 rises from 1 to 27 between 1 and 3. Nudge by `nudge`, whatever its size.";
}

// Checks an op that computes x0 + 3 x1, and claims that its slope for x1 is `slope`.
void check_with_slope(double slope) {
  const auto triple = [&](const Values& x) {
    return Value("triple", x[0].data() + 3 * x[1].data(), {{x[0], 1}, {x[1], slope}});
  };
  check_gradients(triple, {1, 2});
}

TEST(FiniteDifferences, CatchAWrongSlopeInACustomOp) {
  EXPECT_NO_THROW(check_with_slope(3))
      << "These slopes are right. Call backward once, and read the leaves that the function got.";
  EXPECT_TRUE(throws_with<GradError>("input 1", [] { check_with_slope(4); }))
      << "The slope for input 1 is 3, and the op says 4. Is every input compared?";
  EXPECT_THROW(check_with_slope(2), GradError) << "A slope that is too small is wrong too.";
  EXPECT_THROW(check_with_slope(NAN), GradError)
      << "Every comparison with a NaN is false, so ask whether the error is not within bounds.";
}

TEST(FiniteDifferences, JudgeALargeSlopeByItsSizeAndASmallOneByItsDistance) {
  const auto check = [](double slope, double claimed, double tolerance) {
    const auto line = [&](const Values& x) {
      return Value("line", slope * x[0].data(), {{x[0], claimed}});
    };
    check_gradients(line, {0}, tolerance);
  };
  EXPECT_NO_THROW(check(1000, 1000.5, 1e-3)) << "The error is divided by 1 + |slope|.";
  EXPECT_THROW(check(1000, 1002, 1e-3), GradError) << "1002 is 0.002 of 1000 away from it.";
  EXPECT_NO_THROW(check(0, 0.0005, 1e-3)) << "The 1 in 1 + |slope| saves dividing by 0.";
  EXPECT_NO_THROW(check(-1, -1.001, 1e-3)) << "Divide by 1 + |slope|, not by 1 + slope.";
  EXPECT_THROW(check(0, 0.002, 1e-3), GradError) << "0.002 is beyond a tolerance of 0.001.";
  EXPECT_NO_THROW(check(0, 0, 0)) << "An error equal to the tolerance is within it.";
}

std::vector<double> random_point(Generator& random) {
  std::vector<double> point(random.integer(1, 6));
  for (double& x : point) x = random.normal();
  return point;
}

TEST(FiniteDifferences, AreExactForAnyParabola) {
  test::for_random_cases([](Generator& random) {
    const auto squared_sum = [](const Values& x) {
      double sum = 0;
      for (const Value& value : x) sum += value.data();
      return Value(sum * sum);
    };
    const std::vector<double> point = random_point(random);
    const double nudge = 0.1 + random.uniform();
    const double slope = 2 * std::accumulate(point.begin(), point.end(), 0.0);
    EXPECT_CLOSE(array(finite_differences(squared_sum, point, nudge)),
                 full({std::ssize(point)}, slope, float64))
        << "The square of the sum of " << testing::PrintToString(point) << ", nudged by " << nudge
        << ". Move one coordinate at a time, both ways.";
  });
}

TEST(FiniteDifferences, FindWhicheverInputHasTheWrongSlope) {
  test::for_random_cases([](Generator& random) {
    const std::vector<double> point = random_point(random);
    const int64_t i = random.integer(0, std::ssize(point));
    const auto check = [&](double slip) {
      const auto sine = [&](const Values& x) {
        return Value("sin", std::sin(x[i].data()), {{x[i], std::cos(x[i].data()) + slip}});
      };
      check_gradients(sine, point);
    };
    SCOPED_TRACE("the sine of input " + std::to_string(i) + " of " + testing::PrintToString(point));
    EXPECT_NO_THROW(check(0)) << "The slopes are right, and 0 for the inputs that are not used.";
    const double slip = random.integer(0, 2) == 0 ? 0.01 : -0.01;
    EXPECT_TRUE(throws_with<GradError>("input " + std::to_string(i), [&] { check(slip); }))
        << "Its slope is out by " << slip << ".";
  });
}

TEST(GradientChecks, ARefusalSaysWhatIsWrong) {
  EXPECT_TRUE(
      throws_with<GradError>("input 1 at 2, backward gives 4", [] { check_with_slope(4); }));
  const auto first = [](const Values& x) { return x[0]; };
  EXPECT_TRUE(throws_with<ValueError>("above 0", [&] { finite_differences(first, {3}, 0); }));
}

TEST(Draw, TextListsEachNodeAfterItsInputs) {
  const Value x(3, "x");
  const Value y = relu(x * x).named("y");
  y.backward();
  EXPECT_EQ(to_string(x), "Value(3, grad=6)");
  EXPECT_EQ(graph_text(y),
            "node                      value   gradient\n"
            "x                             3          6\n"
            "v1 = x * x                    9          1\n"
            "y = relu(v1)                  9          1\n");
}

TEST(Draw, GraphvizHasSlopesOnItsEdgesAndLabelsStayText) {
  const Value y = -Value(2, R"(a"\)");
  y.backward();
  const std::string dot = graph_dot(y);
  EXPECT_TRUE(dot.starts_with("digraph {") && dot.ends_with("}\n")) << dot;
  EXPECT_NE(dot.find(R"(n0 [label="a\"\\\nvalue 2\ngradient -1"])"), dot.npos) << dot;
  EXPECT_NE(dot.find(R"(n0 -> n1 [label="-1"])"), dot.npos) << dot;
}

}  // namespace
}  // namespace gradus
