#include <gradus/gguf.hpp>
#include <gradus/networks.hpp>
#include <gradus/packed_part.hpp>
#include <gradus/save_folder.hpp>
#include <gradus/tuned_model.hpp>
#include <tests/binary_files.hpp>
#include <tests/costs.hpp>
#include <tests/random_views.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

// It counts how often its whole matrix is asked for.
struct Watched : nn::Projection {
  using Projection::Projection;
  Tensor numbers() const override {
    ++asked;
    return weight;
  }
  mutable int asked = 0;
};

// W is [[1, 0], [0, 1], [1, 1]], and the correction is 3 times [[1], [0], [-1]] times [[1, 2]].
nn::LowRank worked_layer() {
  nn::LowRank layer(std::make_shared<Watched>(tensor({{1.0, 0.0}, {0.0, 1.0}, {1.0, 1.0}})), {3, 2},
                    {.rank = 1, .alpha = 3});
  layer.a.assign_(array({{1, 2}}));
  layer.b.assign_(array({{1}, {0}, {-1}}));
  return layer;
}

TEST(LowRank, AddsItsCorrectionToWhatTheFrozenLayerGives) {
  nn::LowRank layer = worked_layer();
  EXPECT_SAME(layer(tensor({{10.0, 1.0}})), {{46, 1, -25}})
      << "The frozen layer gives [10, 1, 11]. A makes 12 of x, B makes [12, 0, -12] of that, and "
         "the scale is 3.";
  EXPECT_EQ(dynamic_cast<Watched&>(*layer.frozen).asked, 0)
      << "Call frozen->forward, for its whole matrix may be dear to make.";
}

TEST(LowRank, MakesNothingAsLargeAsTheMatrix) {
  const Array w = eye(100), x = ones({1, 100});
  nn::LowRank layer(std::make_shared<nn::Projection>(w), w.shape(), {.rank = 1});
  const int64_t frozen = array_bytes_in([&] { layer.frozen->forward(x); });
  EXPECT_LT(array_bytes_in([&] { layer(x); }) - frozen, 4 * w.numel())
      << "Never compute B A. Send x through A, and what comes out through B.";
}

TEST(LowRank, ItsNumbersAreTheMergedMatrix) {
  EXPECT_SAME(worked_layer().numbers(), {{4, 6}, {0, 1}, {-2, -5}}) << "That is W + scale B A.";
}

TEST(LowRank, AtFirstOnlyBHasAGradient) {
  nn::LowRank layer(std::make_shared<nn::Projection>(eye(2)), {2, 2});
  layer(ones({2})).sum().backward();
  ASSERT_TRUE(layer.a.grad().defined() && layer.b.grad().defined());
  EXPECT_SAME(layer.a.grad(), zeros({8, 2}));
  EXPECT_GT(abs(layer.b.grad()).sum().item(), 0);
}

TEST(LowRank, AnyLayerDoesWhatItsMergedMatrixDoes) {
  for_random_cases(
      [](Generator& random) {
        const auto whole = [&](const Shape& shape) {
          return generate(shape, float32, cpu, [&](int64_t) { return random.integer(-4, 5); });
        };
        const int64_t in = random.integer(1, 5), out = random.integer(1, 5),
                      rank = random.integer(1, 4);
        const Array w = whole({out, in}), x = whole({2, 3, in});
        nn::LowRank layer(std::make_shared<nn::Projection>(w), {out, in}, {rank, 2.0 * rank});
        layer.a.assign_(whole({rank, in}));
        layer.b.assign_(whole({out, rank}));
        EXPECT_SAME(layer(x), linear(x, layer.numbers()));
        EXPECT_EQ(layer.numbers().at({0, 0}) - w.at({0, 0}),
                  2 * (layer.b[0] * layer.a.T()[0]).sum().item());
      },
      50);
}

Tensor some_tokens() { return tensor({{257, 5, 70, 258}}); }

PairedModel disturbed(const PairedModel& base) {
  PairedModel model = with_adapters(base, {.rank = 2});
  for (const Tensor& weight : model.network->parameters()) {
    if (weight.requires_grad()) weight.assign_(0.1 * randn(weight.shape()));
  }
  return model;
}

TEST(Adapters, ChangeNothingAtFirstAndAreAllThatLearns) {
  const PairedModel base = small_chat_model();
  const Tensor before = base.network->forward(some_tokens()).detach();
  nn::Llama model = with_adapters(llama_in(base), {.rank = 2});
  EXPECT_SAME(model(some_tokens()), before);
  model(some_tokens()).sum().backward();
  for (const auto& [name, weight] : model.named_parameters()) {
    EXPECT_EQ(weight.grad().defined(), name.ends_with(".a") || name.ends_with(".b")) << name;
  }
  for (const Tensor& weight : base.network->parameters()) EXPECT_FALSE(weight.grad().defined());
}

TEST(Adapters, MergingAndExportingKeepTheLogits) {
  PairedModel base = small_chat_model(false);
  base.network = std::make_shared<nn::Llama>(quantised(llama_in(base), Packing::iq4_nl));
  const PairedModel model = disturbed(base);
  const Tensor expected = model.network->forward(some_tokens());
  EXPECT_CLOSE(merged(llama_in(model))(some_tokens()), expected, 1e-4);
  const TestFile folder;
  save_folder(folder.path, model);
  const PairedModel again = open_model(folder.path);
  EXPECT_CLOSE(again.network->forward(some_tokens()), expected, 1e-4);
  EXPECT_EQ(again.chat_template, model.chat_template);
  EXPECT_EQ(again.end_tokens, model.end_tokens);
  EXPECT_TRUE(
      throws_with<FileError>("will not be overwritten", [&] { save_folder(folder.path, model); }));
}

TEST(Adapters, AFailedExportLeavesNothingBehind) {
  const PairedModel model = small_chat_model();
  llama_in(model).norm.numbers().assign_(1e6);
  const TestFile folder;
  EXPECT_TRUE(throws_with<ValueError>("float16 cannot hold",
                                      [&] { save_folder(folder.path, model, float16); }));
  EXPECT_EQ(folder.files_in_folder(), 0);
}

TEST(Adapters, ACheckpointFindsItsBaseAndKnowsIfThatHasChanged) {
  const TestFile first("base.gguf"), second("tuned");
  save_gguf(first.path, to_gguf(small_chat_model(), Packing::q8_0));
  const PairedModel base = open_model(first.path), model = disturbed(base);
  save_checkpoint(second.path, *model.network, optim::SGD(model.network->parameters()), 0,
                  adapter_notes(first.path, base, {.rank = 2}));
  const auto logits = [&] { return open_model(second.path).network->forward(some_tokens()); };
  EXPECT_SAME(logits(), model.network->forward(some_tokens()));
  std::filesystem::rename(first.path, second.folder / "base.gguf");
  EXPECT_SAME(logits(), model.network->forward(some_tokens()));
  save_gguf(second.folder / "base.gguf", to_gguf(small_chat_model(), Packing::q4_0));
  EXPECT_TRUE(throws_with<FileError>("have changed since", logits));
  std::filesystem::remove(second.folder / "base.gguf");
  EXPECT_TRUE(throws_with<FileError>("base.gguf, which is neither there", logits));
}

}  // namespace
}  // namespace gradus::test
