#include <tests/on_card.hpp>

namespace gradus::test {
namespace {

std::vector<gpu::Piece> pieces_of(const gpu::Views& views, const gpu::PieceLimits& limits) {
  std::vector<gpu::Piece> pieces;
  gpu::cut_to_fit({views, Ints(views[0].ndim(), 0)}, limits,
                  [&](const gpu::Piece& piece) { pieces.push_back(piece); });
  return pieces;
}

TEST(Pieces, ASpanRunsFromTheLowestElementToTheHighest) {
  const Array x = arange(12).reshape({3, 4});
  EXPECT_EQ(gpu::span_of(x), 12) << "Count both ends.";
  EXPECT_EQ(gpu::span_of(x.narrow(1, 0, 1)), 9) << "What lies between the elements counts too.";
  EXPECT_EQ(gpu::span_of(x[slice({}, {}, -1)]), 12);
  EXPECT_EQ(gpu::span_of(broadcast_to(x[0], {100, 4})), 4);
}

TEST(Pieces, ALongAxisIsHalvedUntilItFits) {
  Ints starts, extents;
  for (const gpu::Piece& piece : pieces_of({arange(9)}, {{3}, 100})) {
    starts.push_back(piece.start[0]);
    extents.push_back(piece.views[0].size(0));
  }
  ASSERT_EQ(extents, (Ints{2, 2, 2, 3})) << "9 is 4 and 5. Leave nothing out of an odd extent.";
  EXPECT_EQ(starts, (Ints{0, 2, 4, 6})) << "A start counts from that of the whole: add to it.";
}

TEST(Pieces, AnyViewsAreCoveredOnceWithinTheLimits) {
  for_random_cases([](Generator& random) {
    const Shape shape = {random.integer(1, 9), random.integer(1, 9)};
    const Array numbers = arange(numel(shape)).reshape(shape);
    const Array visits = zeros({shape[1], shape[0]}).T();
    const gpu::PieceLimits limits{{random.integer(1, 9), 9}, random.integer(1, 30)};
    for (const gpu::Piece& piece : pieces_of({numbers, visits}, limits)) {
      EXPECT_EQ(piece.views[0].at({0, 0}), numbers.at(piece.start));
      EXPECT_LE(piece.views[0].size(0), limits.extents[0]);
      EXPECT_LT(piece.views[0].at({-1, -1}) - piece.views[0].at({0, 0}), limits.span);
      assign_(piece.views[1], piece.views[1] + 1);
    }
    EXPECT_SAME(visits, ones(shape));
  });
}

TEST(Links, EachLeadsToTheNextOfTheSameIndex) {
  const std::vector<int64_t> indices = {7, 2, 7, 7};
  const Array links = array(gpu::link_equal_indices(indices)).reshape({-1, 3}).T();
  EXPECT_SAME(links[0], {7, 2, 7, 7});
  EXPECT_SAME(links[1], {2, -1, 3, -1})
      << "A link leads forward from the latest place of its index, and not from the first.";
  EXPECT_SAME(links[2], {1, 1, 0, 0}) << "Only the first place of an index is marked.";
}

TEST(Links, FollowingThemFromTheFirstsVisitsAnyListOnce) {
  for_random_cases([](Generator& random) {
    std::vector<int64_t> indices(random.integer(0, 20));
    for (int64_t& index : indices) index = 1'000'000 * random.integer(0, 5);
    const std::vector<int32_t> links = gpu::link_equal_indices(indices);
    ASSERT_EQ(links.size(), 3 * indices.size());
    std::map<int64_t, int64_t> counts;
    for (int64_t first = 0; first < std::ssize(indices); ++first) {
      if (links[3 * first + 2] == 0) continue;
      ASSERT_FALSE(counts.contains(indices[first]));
      for (int64_t i = first; i >= 0; i = links.at(3 * i + 1)) {
        ASSERT_EQ(links.at(3 * i), indices[first]);
        ASSERT_LE(++counts[indices[first]], 20);
      }
    }
    for (const int64_t index : indices) {
      EXPECT_EQ(counts[index], std::count(indices.begin(), indices.end(), index));
    }
  });
}

// As it is on a card that can bind next to nothing.
TEST(SmallBindings, EveryOpIsRightInPieces) {
  NEEDS_GPU();
  Generator random(seed());
  const Array x = bell_floats(random, {3, 37, 4}), w = bell_floats(random, {4, 37});
  const Array rows = array({36, 0, 5, 36, 36, 20});
  gpu::longest_span = 50;
  expect_as_on_host([](const Tensors& in) { return in[0] * in[1].T(); }, {x, w});
  expect_as_on_host([](const Tensors& in) { return sum(in[0], 1) * max(in[0].detach()); }, {x});
  expect_as_on_host([](const Tensors& in) { return matmul(in[1], in[0]); }, {x, w});
  expect_as_on_host([&](const Tensors& in) { return index_select(in[0], 1, rows); }, {x});
  expect_as_on_host(
      [](const Tensors& in) { return scaled_dot_product_attention(in[0], in[0], in[0], causal); },
      {x});
  manual_seed(3);
  const Array drawn = rand({200}, float32, "gpu");
  manual_seed(3);
  EXPECT_SAME(drawn, rand({200}, float32));
  gpu::longest_span = INT64_MAX;
}

}  // namespace
}  // namespace gradus::test
