#include <gradus/clip.hpp>
#include <tests/every_set.hpp>

namespace gradus {
namespace {

TEST(SumOfSquares, FloatsOfAnySizeAndNumberAreSquaredAsDoubles) {
  test::on_every_set([] {
    for (const int64_t n : {0, 1, 17, 40'001}) {
      for (const int power : {-100, 0, 100}) {
        const Array x = (arange(n) * std::ldexp(1.0, power)).to(float32)[slice({}, {}, -1)];
        const int64_t expected = (n - 1) * n * (2 * n - 1) / 6;
        EXPECT_EQ(slots::sum_of_squares(x, float64).item(), std::ldexp(expected, 2 * power)) << n;
      }
    }
  });
}

}  // namespace
}  // namespace gradus
