#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(Maths, AppliesToEachElement) {
  Array a = array({2, 1}, {1, 0.5});
  EXPECT_HOLDS(exp(a), {2, 1}, {2.7182818, 1.6487213});
  EXPECT_HOLDS(log(a), {2, 1}, {0, -0.6931472}) << "It is the natural logarithm of [1, 0.5].";
  EXPECT_HOLDS(tanh(a), {2, 1}, {0.7615942, 0.4621172});
  EXPECT_HOLDS(a, {2, 1}, {1, 0.5}) << "The operand stays as it was.";
}

TEST(Maths, TanhOfALargeNumberIsOne) {
  EXPECT_HOLDS(tanh(array({2}, {800, -800})), {2}, {1, -1}) << "exp(800) overflows. Use std::tanh.";
}

TEST(Maths, ExpWorksOnAnyView) {
  for_random_cases([](Random& random) {
    const Grid a = random.grid(random.shape(0, 0));
    ASSERT_HOLDS(exp(awkward(a)),
                 tabulate(a.shape, [&](const Ints& i) { return std::exp(a.at(i)); }))
        << of_views;
  });
}

TEST(Maths, LogWorksOnAnyView) {
  for_random_cases([](Random& random) {
    const Grid a = random.grid(random.shape(0, 0));
    ASSERT_HOLDS(log(awkward(a)),
                 tabulate(a.shape, [&](const Ints& i) { return std::log(a.at(i)); }))
        << of_views;
  });
}

TEST(Maths, TanhWorksOnAnyView) {
  for_random_cases([](Random& random) {
    const Grid a = random.grid(random.shape(0, 0));
    ASSERT_HOLDS(tanh(awkward(a)),
                 tabulate(a.shape, [&](const Ints& i) { return std::tanh(a.at(i)); }))
        << of_views;
  });
}

}  // namespace
}  // namespace stage
