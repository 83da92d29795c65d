// Exactly where a piece, a window and a buffer end.
#include <tests/on_card.hpp>

namespace gradus::test {
namespace {

std::vector<Ints> cut_starts(const Array& x, const gpu::PieceLimits& limits) {
  std::vector<Ints> starts;
  gpu::cut_to_fit({{x}, Ints(x.ndim(), 0)}, limits,
                  [&](const gpu::Piece& piece) { starts.push_back(piece.start); });
  return starts;
}

TEST(PieceBounds, OneThatIsJustWithinTheLimitsIsLeftWhole) {
  EXPECT_EQ(cut_starts(zeros({2, 4}), {{2, 4}, 8}), (std::vector<Ints>{{0, 0}}));
  EXPECT_EQ(cut_starts(zeros({2, 4}), {{2, 3}, 8}), (std::vector<Ints>{{0, 0}, {0, 2}}));
}

TEST(PieceBounds, TheAxisThatReachesFurthestIsCutAndOfEqualsTheFirst) {
  EXPECT_EQ(cut_starts(zeros({2, 4}), {{9, 9}, 7}), (std::vector<Ints>{{0, 0}, {1, 0}}));
  EXPECT_EQ(cut_starts(zeros({2, 4}).T(), {{9, 9}, 7}), (std::vector<Ints>{{0, 0}, {0, 1}}));
  const Array overlapping(zeros({3}).storage(), float32, {2, 2}, {1, 1}, 0);
  EXPECT_EQ(cut_starts(overlapping, {{9, 9}, 2}), (std::vector<Ints>{{0, 0}, {1, 0}}));
}

TEST(PieceBounds, APieceHasAtMostAnElementForEachThreadOfADispatch) {
  NEEDS_GPU();
  for (const int64_t count : Ints{0, 256 * gpu::most_groups, 256 * gpu::most_groups + 1}) {
    int64_t pieces = 0;
    gpu::for_each_piece({empty({count}, float32, "gpu")}, {gpu::any_extent},
                        [&](const gpu::Piece&) { ++pieces; });
    EXPECT_EQ(pieces, gpu::groups_for(count, 256 * gpu::most_groups)) << count;
  }
}

TEST(WindowBounds, ItRunsFromTheLastAlignedByteToTheHighestElement) {
  NEEDS_GPU();
  const Array x = empty({10, 100}, float32, "gpu").narrow(0, 3, 4).narrow(1, 5, 10);  // 305 to 614
  const int64_t start = 4 * 305 - 4 * 305 % gpu::card().alignment;
  const Index backwards = slice({}, {}, -1);
  for (const Array& view : {x, x[backwards], x[{backwards, backwards}]}) {
    const gpu::Window window = gpu::window_on(view);
    EXPECT_EQ(window.binding.start, start);
    EXPECT_EQ(window.binding.size, 4 * 615 - start);
    EXPECT_EQ(window.first, view.offset() - start / 4);
  }
}

TEST(BufferBounds, TheSmallestClassEndsAt256) {
  EXPECT_EQ(gpu::size_class(256), 256);
  EXPECT_EQ(gpu::size_class(257), 320);
}

TEST(BufferBounds, AFloatAndATruthEachTakeFourBytesOfTheCard) {
  NEEDS_GPU();
  EXPECT_EQ(gpu::CardKeeper(1024).before_shader(float32).size(), 1024);
  EXPECT_EQ(gpu::CardKeeper(1024).before_shader(boolean).size(), 4096);
}

}  // namespace
}  // namespace gradus::test
