// The edges of what is accepted, and the estimate of memory.
#include <gradus/conversations.hpp>
#include <gradus/lora.hpp>
#include <gradus/reductions.hpp>
#include <gradus/tuning.hpp>
#include <tests/random_views.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

TEST(TuningLimits, TheEstimateOfMemoryIsAsWorkedOutByHand) {
  // 3 blocks of width 8, with 16 numbers of queries, 4 of keys and 5 hidden: 1,432 weights, 333 in
  // the adapters for each rank, and 32 + 48 + 8 + 20 = 108 floats that a token leaves in a block.
  const LlamaConfig config = {7, 64, 3, 4, 1, 8, 4, 5};
  const TrainingMemory whole = training_memory(config, 10);
  EXPECT_EQ(whole.weights, 4 * 1432);
  EXPECT_EQ(whole.learning, 12 * 1432);
  EXPECT_EQ(whole.activations, 4 * 3 * 108 * 10);
  EXPECT_EQ(whole.logits, 8 * 7 * 10);
  EXPECT_EQ(whole.total(), 16 * 1432 + 12'960 + 560);
  const TrainingMemory lean = training_memory(config, 10, 2, 0.5, Activations::recomputed);
  EXPECT_EQ(lean.weights, 716 + 4 * 666);
  EXPECT_EQ(lean.learning, 12 * 666);
  EXPECT_EQ(lean.activations, 4 * (3 * 8 + 108) * 10);
}

TEST(TuningLimits, AStartsEvenlyWithinOneOverTheRootOfTheInputs) {
  const auto frozen = nn::plain_part(ones({4, 100}), 1);
  const nn::LowRank layer(frozen, {4, 100}, {.rank = 30});
  EXPECT_NEAR(layer.a.max().item(), 0.1, 0.002);
  EXPECT_NEAR(layer.a.min().item(), -0.1, 0.002);
  EXPECT_EQ(nn::LowRank(frozen, {4, 100}, {1, 0.5}).scale, 0.5);
  for (const LoraOptions bad : {LoraOptions{0, 1}, {1, 0}, {1, HUGE_VAL}}) {
    EXPECT_THROW(nn::LowRank(frozen, {4, 100}, bad), ValueError);
  }
}

TEST(TuningLimits, AWindowHasATokenAndALossHasATarget) {
  const Example example = {{1, 2, 3}, {2, unmarked, 4}};
  EXPECT_EQ(in_windows(example, 1).size(), 2);
  EXPECT_THROW(in_windows(example, 0), ValueError);
  nn::Llama model(wavy_config);
  for (const Example& bad : {Example{{1, 2}, {1}}, Example{{1}, {unmarked}}}) {
    EXPECT_TRUE(throws_with<ValueError>("answer_loss", [&] { return answer_loss(model, bad); }));
  }
}

TEST(TuningLimits, TheFirstPositionMayBeMarked) {
  nn::Llama model(wavy_config, wavy_parts());
  EXPECT_CLOSE(answer_loss(model, {{1}, {2}}), -log_softmax(model(tensor({{1}}))).flatten()[2]);
}

TEST(TuningLimits, TheInputOfARecomputedFunctionMayAlsoBeAWeight) {
  const Tensor w = tensor({3.0}, requires_grad);
  recomputed([&](const Tensor& x) { return x * w; }, w, {w, w}).backward();
  EXPECT_SAME(w.grad(), {6});
}

TEST(TuningLimits, ASystemLineComesFirstInEitherForm) {
  for (const char* text : {R"({"system": "S", "prompt": "Q", "completion": "A"})",
                           R"({"messages": [{"role": "system", "content": "S"},
                                            {"role": "assistant", "content": "A"}]})"}) {
    const Message first = parse_conversations(text, "f").at(0).at(0);
    EXPECT_EQ(first.role + first.content, "systemS");
  }
  EXPECT_EQ(parse_conversations(R"({"prompt": "", "completion": "A"})", "f").size(), 1);
}

TEST(TuningLimits, AFaultIsPlacedByItsLineAndItem) {
  const std::string good = R"({"prompt": "Q", "completion": "A"})";
  for (const auto& each :
       std::map<std::string, std::string>{{"[" + good + ", 7]", "item 2 of the list"},
                                          {good + "\n" + good + "\n\n7", "line 4 of f"},
                                          {R"({"prompt": "Q", "Prompt": "R"})", "twice"}}) {
    EXPECT_TRUE(
        throws_with<FileError>(each.second, [&] { return parse_conversations(each.first, "f"); }));
  }
}

}  // namespace
}  // namespace gradus::test
