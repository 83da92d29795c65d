#include <gradus/derivatives.hpp>
#include <gradus/lora.hpp>
#include <gradus/networks.hpp>
#include <gradus/tuning.hpp>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

// A model of one weight, whose loss at a marked position is that weight times the target.
ExampleLoss toy_loss(const Tensor& weight) {
  return [weight](const Example& example) {
    const Array targets = array(example.targets);
    return (weight * where(targets == unmarked, 0, targets)).sum();
  };
}

TEST(Accumulate, EveryMarkedTokenCountsTheSame) {
  const Tensor weight = leaf(2.0);
  const std::vector<Example> examples = {{{0, 0, 0}, {unmarked, unmarked, 9}},
                                         {{0, 0, 0}, {1, 1, 1}}};
  EXPECT_NEAR(accumulate_gradients(toy_loss(weight), examples), 6, 1e-9)
      << "The losses are 18, 2, 2 and 2. Divide by the marked targets of all the examples "
         "together.";
  ASSERT_TRUE(weight.grad().defined());
  EXPECT_CLOSE(weight.grad(), 3)
      << "Divide before backward, so that the gradient is the mean's too.";
}

TEST(Accumulate, OnlyOneGraphLivesAtATime) {
  const Tensor weight = leaf(1.0);
  std::weak_ptr<TensorNode> earlier;
  const auto loss_of = [&](const Example& example) {
    EXPECT_TRUE(earlier.expired())
        << "The last example's graph is still alive. Keep its item(), and not the tensor.";
    const Tensor loss = toy_loss(weight)(example);
    earlier = loss.node();
    return loss;
  };
  accumulate_gradients(loss_of, std::vector<Example>(3, {{0}, {1}}));
}

TEST(Accumulate, AnyWayOfCuttingUpTheTokensGivesTheirMean) {
  for_random_cases(
      [](Generator& random) {
        std::vector<Example> examples(random.integer(1, 5));
        Tokens all;
        for (Example& example : examples) {
          for (int64_t left = random.integer(1, 6); left > 0; --left)
            example.targets.push_back(all.emplace_back(random.integer(0, 50)));
          example.targets.resize(8, unmarked);
          example.inputs.resize(8);
        }
        const Tensor weight = leaf(random.normal());
        const double expected = mean(array(all, float64)).item();
        EXPECT_NEAR(accumulate_gradients(toy_loss(weight), examples), expected * weight.item(),
                    1e-9);
        EXPECT_CLOSE(weight.grad(), expected, 1e-9);
      },
      50);
}

TEST(Recompute, TheBackwardPassRunsTheFunctionAgain) {
  const Tensor x = leaf(3.0), w = leaf(5.0);
  int calls = 0;
  const Tensor y = recomputed(
      [&](const Tensor& in) {
        EXPECT_TRUE(is_grad_enabled()) << "Turn recording on, or the second run leaves no graph.";
        ++calls;
        return in * in * w;
      },
      x, {w});
  (10 * y).backward();
  EXPECT_EQ(calls, 2);
  EXPECT_SAME(x.grad(), 300)
      << "Use `upstream` as the seed, and return the gradients. backward() would add them twice.";
  EXPECT_SAME(w.grad(), 90);
}

TEST(Recompute, ThePassStopsAtX) {
  const Tensor w = leaf(3.0);
  recomputed([&](const Tensor& in) { return in * w; }, w * w, {w}).backward();
  EXPECT_SAME(w.grad(), 27)
      << "x was made from the weight too, and that path was counted twice. Start from a new leaf.";
}

TEST(Recompute, AnyChainHasItsOrdinaryGradients) {
  for_random_cases(
      [](Generator& random) {
        const Shape shape = {random.integer(1, 4), random.integer(1, 4)};
        const auto drawn = [&] {
          return generate(shape, float64, cpu, [&](int64_t) { return random.normal(); });
        };
        const Tensor x = tensor(drawn(), requires_grad), w = tensor(drawn(), requires_grad),
                     upstream = drawn();
        const auto step = [&](const Tensor& in) { return tanh(in * w) + in; };
        const Tensors expected = grad({step(step(x))}, {x, w}, {upstream});
        recomputed(step, recomputed(step, x, {w}), {w, w}).backward(upstream);
        EXPECT_CLOSE(x.grad(), expected[0], 1e-9);
        EXPECT_CLOSE(w.grad(), expected[1], 1e-9);
      },
      30);
}

TEST(Recomputed, KeepsNothingOfTheInside) {
  std::weak_ptr<Storage> inside;
  const Tensor w = leaf({1.0, 2.0});
  const Tensor y = recomputed(
      [&](const Tensor& in) {
        const Tensor hidden = exp(in * w);
        inside = hidden.data().storage();
        return hidden * hidden;
      },
      ones({2}), {w});
  EXPECT_TRUE(y.realize().requires_grad());
  EXPECT_TRUE(inside.expired());
}

TEST(Recomputed, DrawsTheSameRandomNumbersAndThenMovesOn) {
  const Tensor x = tensor(ones({64}), requires_grad);
  const Tensor y = recomputed([](const Tensor& in) { return dropout(in); }, x, {});
  rand({1});
  const uint64_t state = random_state();
  y.sum().backward();
  EXPECT_SAME(x.grad(), y);
  EXPECT_EQ(random_state(), state);
}

TEST(Recomputed, RefusesWhatWouldGiveAWrongGradient) {
  const Tensor x = leaf(1.0), w = leaf(2.0);
  const auto scaled = [&](const Tensor& in) { return in * w; };
  EXPECT_TRUE(
      throws_with<GradError>("not among its weights", [&] { return recomputed(scaled, x, {}); }));
  EXPECT_TRUE(throws_with<GradError>(
      "differentiated again", [&] { return grad(recomputed(scaled, x, {w}), x, create_graph); }));
  const Tensor y = recomputed(scaled, x, {w});
  w.assign_(3);
  EXPECT_TRUE(throws_with<GradError>("overwritten", [&] { y.backward(); }));
}

TEST(AnswerLoss, IsTheCrossEntropyThatIgnoresTheRest) {
  const Example example = example_of({{"user", "Hi"}, {"assistant", "Yo"}}, small_format());
  nn::Llama model = merged(llama_in(small_chat_model()));
  const Tensor logits = model(array(example.inputs).unsqueeze(0))[0];
  const Tensor expected = cross_entropy(logits, array(example.targets), {.reduction = Reduce::sum});
  const Tensors wanted = grad(expected, model.parameters());
  for (const Activations activations : {Activations::kept, Activations::recomputed}) {
    const Tensor loss = answer_loss(model, example, activations);
    EXPECT_CLOSE(loss, expected, 1e-5);
    const Tensors found = grad(loss, model.parameters());
    for (size_t i = 0; i < found.size(); ++i) EXPECT_CLOSE(found[i], wanted[i], 1e-4);
  }
}

TEST(TrainingMemory, CountsTheAdaptersThatAreReallyMade) {
  const nn::Llama model = with_adapters(llama_in(small_chat_model()), {.rank = 3});
  int64_t trained = 0;
  for (const Tensor& weight : model.parameters())
    trained += weight.requires_grad() ? weight.numel() : 0;
  EXPECT_EQ(training_memory(model.config(), 1, 3).learning, 12.0 * trained);
}

}  // namespace
}  // namespace gradus::test
