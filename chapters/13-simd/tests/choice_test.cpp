#include <gradus/instruction_sets.hpp>
#include <gradus/kernels.hpp>
#include <tests/every_set.hpp>

namespace gradus {
namespace {

TEST(ChoiceOfKernels, EverySetThatTheProcessorRunsIsOfferedNarrowestFirst) {
  std::vector<std::string> expected = {"reference"};
  for (const InstructionSet set : instruction_sets()) expected.emplace_back(name_of(set));
  EXPECT_EQ(available_kernels(), expected);
  EXPECT_EQ(expected.at(1), "baseline");
}

TEST(ChoiceOfKernels, TheWidestIsUsedUnlessTheEnvironmentNamesAnother) {
  const char* wanted = std::getenv("GRADUS_KERNELS");
  EXPECT_EQ(kernels(), wanted != nullptr && *wanted != '\0' ? wanted : available_kernels().back());
}

TEST(ChoiceOfKernels, EachSetHasLoopsOfItsOwn) {
  const Slot<InnerLoop>& slot = builtin::exp.loop(float32);
  std::vector<InnerLoop*> seen = {slot.plain()};
  test::on_every_set([&] {
    EXPECT_EQ(std::count(seen.begin(), seen.end(), slot.current()), 0)
        << "Did the linker merge two compilations? Keep simd/ in an anonymous namespace.";
    seen.push_back(slot.current());
  });
  EXPECT_EQ(test::by_reference([&] { return slot.current(); }), slot.plain());
}

TEST(ChoiceOfKernels, AnUnknownNameListsTheKnownOnesAndChangesNothing) {
  const std::string before = kernels();
  EXPECT_TRUE(throws_with<ValueError>("reference, baseline", [] { set_kernels("avx1024"); }));
  EXPECT_EQ(kernels(), before);
}

TEST(ChoiceOfKernels, AGraphOutlivesTheKernelsThatRecordedIt) {
  test::on_every_set([] {
    const Tensor x = tensor({{0.0, 0.0}}, float32, requires_grad);
    const Tensor loss = cross_entropy(x, tensor({1}));
    test::by_reference([&] { loss.backward(); });
    EXPECT_CLOSE(x.grad(), {{0.5, -0.5}});
  });
}

}  // namespace
}  // namespace gradus
