#include <gradus/gpt2.hpp>
#include <gradus/llama_folder.hpp>
#include <gradus/machine.hpp>
#include <gradus/print.hpp>
#include <tests/binary_files.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

// A model of one block, under the names that `transformers` uses.
struct PublishedLlama : TestFile {
  explicit PublishedLlama(const std::string& more = R"("tie_word_embeddings": true)") {
    write("config.json", R"({"model_type": "llama", "vocab_size": 259, "num_hidden_layers": 1,
        "num_attention_heads": 2, "hidden_size": 4, "intermediate_size": 3, )" +
                             more + "}");
    const std::map<std::string, Shape> shapes = {{"embed_tokens", {259, 4}},
                                                 {"norm", {4}},
                                                 {"layers.0.input_layernorm", {4}},
                                                 {"layers.0.post_attention_layernorm", {4}},
                                                 {"layers.0.self_attn.q_proj", {4, 4}},
                                                 {"layers.0.self_attn.k_proj", {4, 4}},
                                                 {"layers.0.self_attn.v_proj", {4, 4}},
                                                 {"layers.0.self_attn.o_proj", {4, 4}},
                                                 {"layers.0.mlp.gate_proj", {3, 4}},
                                                 {"layers.0.mlp.up_proj", {3, 4}},
                                                 {"layers.0.mlp.down_proj", {4, 3}}};
    for (const auto& [name, shape] : shapes) weights["model." + name + ".weight"] = randn(shape);
    chat_tokenizer()->save(folder);
  }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream(folder / name) << text;
  }

  PairedModel open(const OpenOptions& options = {}) const {
    save_safetensors(folder / "model.safetensors", weights);
    return open_model(folder, options);
  }

  StateDict weights;
};

TEST(LlamaFolder, WhatIsLeftOutIsAsInTransformers) {
  const LlamaConfig expected = {259, 2048, 1, 2, 2, 4, 2, 3, 10000, 1e-6, false};
  EXPECT_EQ(load_llama_config(PublishedLlama(R"("a": 0)").folder), expected);
  const PublishedLlama full(R"("max_position_embeddings": 9, "num_key_value_heads": 1,
      "head_dim": 6, "rope_parameters": {"rope_theta": 50}, "rms_norm_eps": 0.5)");
  EXPECT_EQ(load_llama_config(full.folder),
            (LlamaConfig{259, 9, 1, 2, 1, 4, 6, 3, 50, 0.5, false}));
}

TEST(LlamaFolder, EachWeightGoesToItsPartAndCanBeTrained) {
  const PublishedLlama files;
  files.write("chat_template.jinja", "its own");
  const PairedModel model = files.open();
  const Tensor up = llama_in(model).blocks[0]->up.numbers();
  EXPECT_SAME(up, files.weights.at("model.layers.0.mlp.up_proj.weight"));
  EXPECT_TRUE(up.requires_grad());
  EXPECT_EQ(model.chat_template, "its own");
  EXPECT_TRUE(throws_with<ValueError>("no dropout", [&] { return files.open({.dropout = 0.1}); }));
}

TEST(LlamaFolder, OnlyAWeightThatChangesNothingMayBeLeftOver) {
  PublishedLlama files;
  const Tensor table = files.weights.at("model.embed_tokens.weight");
  files.weights["model.rotary_emb.inv_freq"] = ones({1});
  files.weights["lm_head.weight"] = table;
  EXPECT_TRUE(llama_in(files.open()).config().tied);
  for (const Tensor& other : {table + 1, table.unsqueeze(0)}) {
    files.weights["lm_head.weight"] = other;
    EXPECT_TRUE(throws_with<FileError>("is not its table", [&] { return files.open(); }));
  }
  files.weights["a.bias"] = table;
  EXPECT_TRUE(throws_with<FileError>("has no place", [&] { return files.open(); }));
}

TEST(LlamaFolder, OnlyALlamasIsTakenForOne) {
  const TestFile config("config.json");
  EXPECT_FALSE(detail::is_llama_folder(config.folder));
  for (const char* text : {"{}", R"({"model_type": "gpt2"})"}) {
    EXPECT_FALSE(detail::is_llama_folder(config.holding(text).parent_path())) << text;
  }
  config.holding(R"({"model_type": "bert"})");
  EXPECT_TRUE(throws_with<FileError>("gpt2 or llama", [&] { return open_model(config.folder); }));
}

TEST(LlamaFolder, AModelLargerThanTheMemoryIsRefusedWithBothSizes) {
  const auto memory = static_cast<double>(available_memory());
  detail::require_room_for_model(memory);
  const std::string sizes =
      fmt::format("about 9000.0 GB, but there is only {:.1f} GB", memory / 1e9);
  EXPECT_TRUE(throws_with<MemoryError>(sizes, [] { detail::require_room_for_model(9e12); }));
  const PublishedLlama vast(R"("hidden_size": 1048576, "head_dim": 4096, "vocab_size": 16000000)");
  EXPECT_THROW(load_llama(vast.folder), MemoryError);
}

TEST(LlamaFolder, TheChatTemplateMayBeAmongTheTokenizersSettings) {
  const TestFile config("tokenizer_config.json");
  EXPECT_EQ(load_chat_template(config.folder), "");
  for (const auto& [text, found] : {std::pair{"{}", ""},
                                    {R"({"chat_template": "t"})", "t"},
                                    {R"({"chat_template": [1]})", "[1]"}}) {
    EXPECT_EQ(load_chat_template(config.holding(text).parent_path()), found);
  }
}

TEST(LlamaFolder, ACheckpointMustHaveJustTheWeightsOfItsShape) {
  const nn::Llama model(wavy_config);
  const auto from = [&](const StateDict& weights, std::optional<double> dropout = {}) {
    return slots::network_from(model.settings(), weights, dropout);
  };
  StateDict weights = model.state_dict();
  EXPECT_TRUE(throws_with<ValueError>("no dropout", [&] { return from(weights, 0.5); }));
  weights["more.weight"] = ones({1});
  EXPECT_TRUE(throws_with<ShapeError>("more weights", [&] { return from(weights); }));
  weights["norm.weight"] = ones({1});
  EXPECT_TRUE(throws_with<ShapeError>("no norm of shape [8]", [&] { return from(weights); }));
  weights.erase("norm.weight");
  EXPECT_TRUE(throws_with<ShapeError>("no norm of shape [8]", [&] { return from(weights); }));
}

}  // namespace
}  // namespace gradus::test
