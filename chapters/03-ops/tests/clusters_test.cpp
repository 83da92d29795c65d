#include <practice/clusters.hpp>
#include <tests/no_loop.hpp>
#include <tests/random_views.hpp>

namespace gradus::practice {
namespace {

TEST(Clusters, EveryPointMeetsEveryCentre) {
  EXPECT_SAME(squared_distances(array({{0.0, 0.0}, {3.0, 4.0}}), array({{0.0, 1.0}, {3.0, 0.0}})),
              {{1, 9}, {18, 16}})
      << "One row for each point, and one column for each centre. Take no square root.";
}

TEST(Clusters, ASinglePointOrCentreKeepsItsAxis) {
  const Array one = array({{1.0, 1.0, 1.0}});
  const Array two = array({{1.0, 2.0, 3.0}, {0.0, 0.0, 0.0}});
  EXPECT_SAME(squared_distances(one, two), {{5, 3}}) << "Squeeze only the axis that was summed.";
  EXPECT_SAME(squared_distances(two, one), {{5}, {3}}) << "Squeeze only the axis that was summed.";
}

TEST(Clusters, EachGroupIsDividedByItsOwnSize) {
  const Array points = array({{1.0, 2.0}, {10.0, 20.0}, {3.0, 6.0}});
  EXPECT_CLOSE(group_means(points, array({0, 1, 0}), 2), {{2, 4}, {10, 20}})
      << "Each row has its own divisor, so the sizes must be a column: [count, 1].";
}

TEST(Clusters, AnEmptyGroupHasAMeanOfZero) {
  EXPECT_CLOSE(group_means(array({{1.0}, {2.0}}), array({2, 2}), 3), {{0}, {0}, {1.5}})
      << "0 / 0 is NaN. Divide an empty group's total by something else.";
}

TEST(Clusters, NearPointsFarFromZeroKeepTheirDistance) {
  const Array point = array({{10001, 10002}}, float32), centre = array({{10000, 10000}}, float32);
  EXPECT_CLOSE(squared_distances(point, centre), {{5}})
      << "In p^2 - 2 p c + c^2 the digits cancel. Subtract before you square.";
}

TEST(Clusters, NeitherNeedsALoop) {
  EXPECT_TRUE(test::has_no_loop([](int64_t n) { squared_distances(eye(n), eye(n)); }))
      << "In squared_distances, let broadcasting pair every point with every centre.";
  EXPECT_TRUE(test::has_no_loop([](int64_t n) { group_means(eye(n), arange(n), n); }))
      << "In group_means, one matrix product adds up all the groups.";
}

TEST(Clusters, DistancesDoNotChangeWhenEverythingMoves) {
  test::for_random_cases([](Generator& random) {
    const Array a = test::random_view(random, {random.integer(1, 5), random.integer(1, 5)});
    const Array b = test::random_view(random, {random.integer(1, 5), a.size(1)}).to(float64);
    SCOPED_TRACE(describe(a, "points") + "\n" + describe(b, "centres"));
    const Array distances = squared_distances(a.to(float64), b);
    ASSERT_SAME(squared_distances(b + 7, a.to(float64) + 7), distances.T());
    const Array gap = a[-1] - b[0];
    ASSERT_SAME(distances[-1][0], matmul(gap, gap)) << "From the last point to the first centre.";
  });
}

TEST(Clusters, MeansAreFoundFromPointsOnEitherSideOfThem) {
  test::for_random_cases([](Generator& random) {
    const Array means = test::random_view(random, {random.integer(1, 5), random.integer(1, 5)});
    const int64_t count = means.size(0);
    const Array sides = array({-1, 1}, float64).reshape({2, 1, 1});
    const Array points = (means + sides).flatten(0, 1);
    const Array groups = remainder(arange(2 * count), count);
    SCOPED_TRACE(describe(points, "points") + "\n" + describe(groups, "groups"));
    ASSERT_CLOSE(group_means(points, groups, count), means);
  });
}

TEST(ClusterArguments, ShapesThatDoNotFitAreRefused) {
  const Array points = ones({3, 2});
  EXPECT_TRUE(throws_with<ShapeError>("[3, 2] and [2, 3]",
                                      [&] { return squared_distances(points, points.T()); }));
  EXPECT_TRUE(
      throws_with<ShapeError>("[3, 2] and [2]", [&] { return group_means(points, arange(2), 2); }));
}

}  // namespace
}  // namespace gradus::practice
