// Folders for `transformers`, and the checkpoints of a tuning run.
#include <gradus/gpt2.hpp>
#include <gradus/optimizer.hpp>
#include <gradus/save_folder.hpp>
#include <gradus/text.hpp>
#include <gradus/tuned_model.hpp>
#include <tests/binary_files.hpp>
#include <tests/small_gpts.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

bool file_has(const std::filesystem::path& path, const std::string& text) {
  return read_text(path).find(text) != std::string::npos;
}

TEST(Exports, AGptsMatricesAreTurnedAsInTransformers) {
  const auto gpt = std::make_shared<nn::GPT>(wavy_gpt(small_config, float32));
  const PairedModel model = paired(gpt, std::make_shared<CharTokenizer>("abcdefg"));
  const TestFile out;
  save_folder(out.path / "", model);
  const StateDict weights = load_safetensors(out.path / "model.safetensors");
  EXPECT_SAME(weights.at("transformer.h.1.mlp.c_fc.weight"),
              gpt->state_dict().at("blocks.1.up.weight").T());
  EXPECT_EQ(weights.at("transformer.wte.weight").shape(), (Shape{7, 6}));
  EXPECT_TRUE(file_has(out.path / "config.json", R"("eos_token_id": null)"));
  EXPECT_EQ(load_gpt2_config(out.path).gelu, small_config.gelu);
  EXPECT_TRUE(throws_with<ValueError>("only a Llama", [&] { return with_adapters(model); }));
}

TEST(Exports, TheEndTokenIsNamedIfItIsSpecial) {
  PairedModel model = small_chat_model();
  const TestFile with, without;
  model.end_tokens = {im_start, im_end};
  save_folder(with.path, model, bfloat16);
  EXPECT_TRUE(file_has(with.path / "tokenizer_config.json", R"("eos_token": "<|im_start|>")"));
  model.end_tokens.clear();
  model.chat_template.clear();
  save_folder(without.path, model);
  EXPECT_FALSE(file_has(without.path / "tokenizer_config.json", "eos_token"));
  EXPECT_FALSE(file_has(without.path / "tokenizer_config.json", "chat_template"));
}

TEST(Exports, AWrongDtypeOrPlaceIsNamed) {
  const TestFile out;
  const PairedModel model = small_chat_model();
  EXPECT_THROW(save_folder(out.path, model, float64), DTypeError);
  EXPECT_TRUE(throws_with<FileError>("No such file", [&] { save_folder(out.path / "in", model); }));
}

TEST(Exports, ATunedCheckpointOpensMergedForTrainingAndDrawsNothing) {
  const TestFile first, tuned;
  save_folder(first.path, small_chat_model());
  const PairedModel base = open_model(first.path), model = with_adapters(base);
  const auto save_with = [&](const Metadata& notes) {
    save_checkpoint(tuned.path, *model.network, optim::SGD(model.network->parameters()), 0, notes);
  };
  const auto refused = [&](const std::string& cause, const OpenOptions& options = {}) {
    return throws_with<Error>(cause, [&] { return open_model(tuned.path, options); });
  };
  Metadata notes = adapter_notes(first.path, base, {});
  save_with(notes);
  const std::uint64_t before = random_state();
  EXPECT_EQ(llama_in(open_model(tuned.path)).blocks[0]->up.describe(), "LowRank(32, 96, rank 8)");
  EXPECT_EQ(random_state(), before);
  EXPECT_EQ(llama_in(open_model(tuned.path, {.to_train = true})).blocks[0]->up.describe(),
            "Projection(32, 96)");
  EXPECT_TRUE(refused("no dropout", {.dropout = 0.5}));
  EXPECT_TRUE(throws_with<ValueError>("already", [&] { return adapter_notes("a", model, {}); }));
  EXPECT_TRUE(throws_with<FileError>("not a checkpoint of a tuning run",
                                     [&] { return tuned_model_in({}, tuned.path); }));
  EXPECT_EQ(adapter_notes("a name", base, {}).at("base"), "a name");
  notes["base"] = tuned.path;
  save_with(notes);
  EXPECT_TRUE(refused("now holds adapters too"));
  tuned.holding("no checkpoint");
  EXPECT_THROW(open_model(tuned.path), FileError);
}

TEST(Exports, TheNotesTellAChangeInAnyNumberOfANorm) {
  const PairedModel base = small_chat_model();
  const std::string before = adapter_notes("a", base, {}).at("base_weights");
  llama_in(base).norm.numbers().detach()[5].assign_(9);
  EXPECT_NE(adapter_notes("a", base, {}).at("base_weights"), before);
}

}  // namespace
}  // namespace gradus::test
