// A Saved by itself, with no graph around it.
#include <tests/gradients.hpp>
#include <tests/if_stopped.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

bool refuses(const Saved& kept) {
  try {
    static_cast<void>(*kept);
  } catch (const Overwritten&) {
    return true;
  }
  return false;
}

TEST(Saved, StandsForTheTensorItself) {
  const Tensor x = leaf({1, 2});
  const Saved kept = saved(x);
  ASSERT_FALSE(refuses(kept)) << "Nothing has been written since. Is the version noted?";
  EXPECT_SAME(*kept, {1, 2});
  EXPECT_TRUE(shares_storage(kept, x)) << "Keep a handle. A copy of the numbers costs too much.";
  EXPECT_TRUE(kept->node() == x.node()) << "Keep the history too: second derivatives need it.";
}

TEST(Saved, RefusesOnceTheNumbersHaveBeenOverwritten) {
  const Tensor x = leaf({1, 2});
  const Saved kept = saved(x);
  ASSERT_FALSE(refuses(kept));
  x.assign_(0);
  if_stopped("Throw Overwritten itself: that is what a node catches, to add the name of its op.");
  EXPECT_TRUE(refuses(kept)) << "Compare the storage's version now with the one that was noted.";
  EXPECT_TRUE(refuses(kept)) << "The old numbers are gone for good, so it must refuse every time.";
}

TEST(Saved, WritesBeforeTheSavingDoNotCount) {
  const Tensor weight = leaf({1, 2});
  for (int step = 0; step < 3; ++step) {
    weight.assign_(step);
    EXPECT_FALSE(refuses(saved(weight)))
        << "A weight is overwritten at every step, and then saved. Note the version that it has.";
  }
}

TEST(Saved, AWriteThroughAViewCountsButOneToACopyDoesNot) {
  const Tensor x = leaf({1, 2, 3});
  const Saved kept = saved(x);
  const Array twin = x.data().copy();
  twin.set({0}, 9);
  EXPECT_FALSE(refuses(kept)) << "A copy has a storage of its own.";
  x.data()[slice(1, none)].set({0}, 9);
  EXPECT_TRUE(refuses(kept)) << "Ask the storage, which all the views share.";
}

TEST(Saved, AnyTensorMayBeReadUntilItIsWrittenTo) {
  const auto check = [](Generator& random) {
    const Tensor x = random_leaf(random_shape(random));
    const int64_t before = random.integer(0, 4), after = random.integer(0, 3);
    SCOPED_TRACE(testing::Message()
                 << before << " writes before saving, and " << after << " after");
    for (int64_t i = 0; i < before; ++i) x.assign_(random.uniform());
    const Saved kept = saved(x);
    for (int64_t i = 0; i < after; ++i) x.assign_(random.uniform());
    ASSERT_EQ(refuses(kept), after > 0) << "Only a write after the saving counts.";
    if (after == 0) {
      EXPECT_SAME(*kept, x);
    }
  };
  for_random_cases(check, 50);
}

TEST(Saved, EachSavingOfAnyTensorHasItsOwnVersion) {
  const auto check = [](Generator& random) {
    const Tensor x = random_leaf(random_shape(random));
    const Saved early = saved(x);
    x.assign_(random.uniform());
    const Saved late = saved(x);
    EXPECT_TRUE(refuses(early)) << "This one was saved before the write.";
    ASSERT_FALSE(refuses(late)) << "This one was saved after the write.";
    EXPECT_TRUE(late->node() == x.node()) << "Keep the tensor itself, with its history.";
  };
  for_random_cases(check, 50);
}

}  // namespace
}  // namespace gradus::test
