#include <practice/small_files.hpp>
#include <tests/binary_files.hpp>
#include <tests/random_views.hpp>

using namespace gradus;
using namespace gradus::test;

namespace {

// By way of a copy, so that nothing but the file's bytes can carry the numbers.
StateDict through_small_file(const StateDict& state) {
  const TestFile file;
  practice::save_small(file.path, state);
  return practice::load_small(TestFile().holding(file.bytes()));
}

int64_t small_size_of(const StateDict& state) {
  const TestFile file;
  practice::save_small(file.path, state);
  return std::ssize(file.bytes());
}

double error_in_levels(const Tensor& loaded, const Tensor& x) {
  return (abs(loaded - x).max() / (x.max() - x.min())).item() * 255;
}

}  // namespace

TEST(SmallFiles, AWeightTakesOneByte) {
  const TestFile file;
  practice::save_small(file.path, {{"w", randn({100, 100})}});
  EXPECT_LE(file.bytes().size(), 10500U) << "Are the levels saved as uint8?";
  EXPECT_NO_THROW(load_safetensors(file.path));
}

TEST(SmallFiles, EachWeightGoesToTheNearestLevelOfItsOwnTensor) {
  manual_seed(seed());
  const StateDict state = {{"wide", randn({30, 20}).T() * 50},
                           {"narrow", rand({500}, float64) / 100 - 3}};
  const StateDict loaded = through_small_file(state);
  for (const auto& [name, x] : state) {
    ASSERT_TRUE(loaded.contains(name)) << name;
    ASSERT_EQ(loaded.at(name).shape(), x.shape()) << name;
    EXPECT_EQ(loaded.at(name).dtype(), x.dtype()) << name;
    EXPECT_LE(error_in_levels(loaded.at(name), x), 0.501)
        << "to(uint8) rounds down, and 256 levels have 255 steps between them.";
  }
}

TEST(SmallFiles, IntegersStayExact) {
  const StateDict loaded = through_small_file({{"n", tensor({0, 1, 1000})}, {"b", tensor({true})}});
  EXPECT_SAME(loaded.at("n"), {0, 1, 1000}) << "Only floats are rounded.";
  EXPECT_EQ(loaded.at("b").dtype(), boolean);
}

TEST(SmallFiles, ATensorMayBeConstantOrEmpty) {
  EXPECT_SAME(through_small_file({{"gain", ones({3})}}).at("gain"), {1, 1, 1});
  StateDict loaded;
  ASSERT_NO_THROW(loaded = through_small_file({{"none", zeros({0, 2})}}))
      << "An empty tensor has no least element.";
  EXPECT_SAME(loaded.at("none"), zeros({0, 2}));
}

TEST(SmallFiles, NoNameIsTakenForOneOfYours) {
  StateDict state = {{"w", ones({2})}, {"w.scale", zeros({2})}, {"scale/w", ones({3})}};
  const TestFile file;
  practice::save_small(file.path, state);
  for (const auto& [name, x] : load_safetensors(file.path)) {
    state[name] = full({2}, std::ssize(state), float32);
  }
  SCOPED_TRACE("the names include all that save_small itself stored for a smaller state dict");
  StateDict loaded;
  const char* advice = "Mark every name that you store, and not only some.";
  ASSERT_NO_THROW(loaded = through_small_file(state)) << advice;
  ASSERT_EQ(loaded.size(), state.size()) << advice;
  for (const auto& [name, x] : state) EXPECT_SAME(loaded.at(name), x) << name << ". " << advice;
}

TEST(SmallFiles, AnyFloatsAreRoundedToAByteEach) {
  for_random_cases(
      [](Generator& random) {
        manual_seed(random.next());
        const Shape shape = {random.integer(15, 30), random.integer(15, 30)};
        const Tensor noise = randn(shape, random.integer(0, 2) == 0 ? float32 : float64);
        const Tensor x = (noise + random.integer(-5, 6)) * std::exp(random.normal());
        SCOPED_TRACE(testing::Message() << to_string(shape) << " numbers from " << x.min().item()
                                        << " to " << x.max().item());
        EXPECT_LE(small_size_of({{"w", x}}), x.numel() + 500) << "Are the levels saved as uint8?";
        const Tensor loaded = through_small_file({{"w", x}}).at("w");
        ASSERT_EQ(loaded.shape(), shape);
        EXPECT_LE(error_in_levels(loaded, x), 0.501)
            << "to(uint8) rounds down, and 256 levels have 255 steps between them.";
      },
      10);
}

TEST(SmallFiles, AnyIntegersStayExactBesideSmallFloats) {
  for_random_cases(
      [](Generator& random) {
        manual_seed(random.next());
        const Tensor w = randn({random.integer(500, 900)}),
                     n = randint(-9999, 9999, {random.integer(1, 9)});
        const StateDict state = {{"w", w}, {"n", n}};
        EXPECT_LE(small_size_of(state), w.numel() + 8 * n.numel() + 1000)
            << "Are the levels saved as uint8?";
        const StateDict loaded = through_small_file(state);
        EXPECT_SAME(loaded.at("n"), n) << "Only floats are rounded.";
        EXPECT_CLOSE(loaded.at("w"), w, 0.1) << "Each tensor is stored under names of its own.";
      },
      10);
}
