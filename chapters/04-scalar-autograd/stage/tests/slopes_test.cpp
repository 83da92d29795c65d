#include <stage/library.hpp>

namespace stage {
namespace {

using mine::Value;

TEST(Slopes, OfADifferenceAndAQuotient) {
  Value a(6.0), b(4.0), c(6.0), d(4.0);
  ((a - b + c / d) * Value(2.0)).backward();
  EXPECT_EQ(a.grad(), 2);
  EXPECT_EQ(b.grad(), -2) << "As b rises, a - b falls.";
  EXPECT_NEAR(c.grad(), 0.5, 1e-9);
  EXPECT_NEAR(d.grad(), -0.75, 1e-9) << "The slope of c / d with respect to d is -c / d^2.";
}

TEST(Slopes, OfExpLogAndTanh) {
  Value a(0.5), b(0.5), c(0.5);
  ((exp(a) + log(b) + tanh(c)) * Value(2.0)).backward();
  EXPECT_NEAR(a.grad(), 3.2974425, 1e-6)
      << "The slope of exp is its result, times the gradient from above.";
  EXPECT_NEAR(b.grad(), 4, 1e-6) << "The slope of log(x) is 1 / x.";
  EXPECT_NEAR(c.grad(), 1.5728955, 1e-6) << "The slope of y = tanh(x) is 1 - y^2, and not 1 - x^2.";
}

TEST(Slopes, AGraphIsFreedOnceItHasBeenUsedAndDropped) {
  Value x(0.5);
  // Enough rounds to fill a list that the tests before this one have left with room to spare.
  EXPECT_SO(frees_its_memory([&] { tanh(exp(x) * x - log(x) / x + x).backward(); }, 4000))
      << "A graph is never freed. Does a node own itself, say through a lambda that captures it? "
         "Does a list of all the nodes only grow?";
}

// Twelve ops, each on any two earlier numbers. It runs on doubles and on Values.
template <class Number>
Number tangle(Number x, std::mt19937 choices) {
  using std::exp, std::log, std::tanh;
  std::vector<Number> all = {x, Number(0.7)};
  for (int i = 0; i < 12; ++i) {
    Number a = all[choices() % all.size()];
    Number b = all[choices() % all.size()];
    const std::vector<Number> ops = {a + b, a - b, a * b, a / exp(b), log(exp(a) + exp(b))};
    all.push_back(tanh(Number(ops[choices() % ops.size()])));
  }
  for (Number& part : all) x = x + part;
  return x;
}

TEST(Slopes, AgreeWithNudgingInAnyGraph) {
  for_random_cases([](Random& random) {
    const double start = random.grid({}).values[0];
    const std::mt19937 choices(random.engine());
    const double rise = stage::tangle(start + 1e-6, choices) - stage::tangle(start - 1e-6, choices);
    Value x(start);
    stage::tangle(x, choices).backward();
    ASSERT_NEAR(x.grad(), rise / 2e-6, 1e-5) << "Each op is right alone. Is their order right?";
  });
}

}  // namespace
}  // namespace stage
