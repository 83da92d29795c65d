#include <gradus/gpt2.hpp>
#include <tests/binary_files.hpp>
#include <tests/small_gpts.hpp>

namespace gradus::test {
namespace {

// The weights of `wavy_gpt`, as Hugging Face would store them.
StateDict published_weights(const std::string& prefix = "") {
  std::vector<std::string> layers;
  for (const std::string block : {"h.0.", "h.1."}) {
    for (const char* layer :
         {"ln_1", "attn.c_attn", "attn.c_proj", "ln_2", "mlp.c_fc", "mlp.c_proj"}) {
      layers.push_back(block + layer);
    }
  }
  layers.emplace_back("ln_f");
  const Tensors weights = wavy_gpt().parameters();
  StateDict file = {{prefix + "wte.weight", weights[0]}, {prefix + "wpe.weight", weights[1]}};
  for (size_t i = 0; i < layers.size(); ++i) {
    file[prefix + layers[i] + ".weight"] = weights[2 + 2 * i].T();
    file[prefix + layers[i] + ".bias"] = weights[3 + 2 * i];
  }
  file[prefix + "h.0.attn.bias"] = ones({1, 1, 8, 8});
  file[prefix + "h.1.attn.masked_bias"] = full({}, -1e4);
  return file;
}

// Of a name that comes twice, the later value counts, so `more` can also replace a setting.
std::string config_json(const std::string& more = "") {
  return R"({"vocab_size": 7, "n_positions": 8, "n_layer": 2, "n_head": 2, "n_embd": 6)" +
         (more.empty() ? "" : ", " + more) + "}";
}

GPTConfig config_in(const std::string& json) {
  const TestFile file("config.json");
  file.holding(json);
  return load_gpt2_config(file.folder);
}

nn::GPT model_of(const StateDict& weights, const std::string& more = "", double dropout = 0) {
  const TestFile file("config.json");
  file.holding(config_json(more));
  save_safetensors(file.folder / "model.safetensors", weights);
  return load_gpt2(file.folder, dropout);
}

TEST(Gpt2Files, TheModelComputesWhatPyTorchDoesWithOrWithoutThePrefix) {
  for (const char* prefix : {"", "transformer."}) {
    StateDict weights = published_weights(prefix);
    nn::GPT model = model_of(weights, R"("layer_norm_epsilon": 0.01)", 0.5);
    const Tensor logits = model(small_batch());
    EXPECT_EQ(logits.dtype(), float32);
    EXPECT_CLOSE(logits, from_transformers("logits, tanh", {2, 3, 7}), 1e-4);
    EXPECT_EQ(model.config().dropout, 0.5);
  }
}

TEST(Gpt2Files, EveryWeightCanBeTrainedFurther) {
  nn::GPT model = model_of(published_weights());
  EXPECT_EQ(model.parameter_count(), small_config.parameter_count());
  sum(model(small_batch())).backward();
  for (const auto& [name, weight] : model.named_parameters()) {
    EXPECT_TRUE(weight.is_leaf() && weight.is_contiguous() && weight.grad().defined()) << name;
    EXPECT_NO_THROW(weight.assign_(0)) << name;
  }
  EXPECT_FALSE(nn::are_weights_blank());
}

TEST(Gpt2Files, ALastLayerMustBeACopyOfTheTable) {
  StateDict weights = published_weights("transformer.");
  const Tensor table = weights["transformer.wte.weight"];
  const auto load = [&] { return model_of(weights); };
  weights["lm_head.weight"] = table;
  EXPECT_NO_THROW(load());
  for (const Tensor& other : {abs(table), table.T()}) {
    weights["lm_head.weight"] = other;
    EXPECT_TRUE(throws_with<FileError>("is not its wte.weight", load));
  }
}

TEST(Gpt2Files, AWeightThatDoesNotFitIsNamed) {
  StateDict weights = published_weights();
  const auto loading = [&](const std::string& more = "") {
    return [&, more] { return model_of(weights, more); };
  };
  EXPECT_TRUE(throws_with<FileError>(": it has no h.2.ln_1.weight", loading(R"("n_layer": 3)")));
  EXPECT_TRUE(throws_with<FileError>("it has 'h.1.", loading(R"("n_layer": 1)")));
  EXPECT_TRUE(throws_with<FileError>("wte.weight has shape [7, 6], but config.json calls for [7, 1",
                                     loading(R"("n_embd": 1000000)")));
  weights["h.1.mlp.c_fc.weight"] = zeros({24, 6});
  EXPECT_TRUE(throws_with<FileError>("c_fc.weight has shape [24, 6]", loading()));
  weights["h.1.mlp.c_fc.weight"] = zeros({6, 24}, int32);
  EXPECT_TRUE(throws_with<FileError>("c_fc.weight is int32", loading()));
  EXPECT_TRUE(throws_with<ValueError>("dropout", [&] { return model_of(weights, "", 1); }));
}

TEST(Gpt2Files, ShardsAreJoinedAndMustAgreeWithTheirIndex) {
  const TestFile index("model.safetensors.index.json");
  const auto load = [&] { return load_published_weights(index.folder); };
  EXPECT_TRUE(throws_with<FileError>("has no model.safetensors", load));
  save_safetensors(index.folder / "one", {{"a", ones({2})}});
  save_safetensors(index.folder / "two", {{"b", zeros({3})}});
  save_safetensors(index.folder / "both", {{"a", ones({2})}, {"b", zeros({3})}});
  index.holding(R"({"weight_map": {"a": "one", "b": "two"}})");
  EXPECT_CLOSE(load().at("a"), ones({2}), 0);
  EXPECT_CLOSE(load().at("b"), zeros({3}), 0);
  const std::vector<std::array<std::string, 2>> cases = {
      {R"({"a": "one", "b": "one"})", "one lacks 'b'"},
      {R"({"a": "one", "b": "both"})", "two shards have 'a'"},
      {R"({"a": "three"})", "three"},
      {R"({"a": "../one"})", "a file in this folder"},
      {"[]", "weight_map"}};
  for (const auto& bad : cases) {
    index.holding(R"({"weight_map": )" + bad[0] + "}");
    EXPECT_TRUE(throws_with<FileError>(bad[1], load));
  }
}

TEST(Gpt2Config, WhatIsLeftOutIsAsInGpt2) {
  GPTConfig expected = small_config;
  expected.gelu = Gelu::tanh;
  for (const char* more :
       {"", R"("n_inner": null)", R"("n_inner": 24, "model_type": "gpt2", "resid_pdrop": 0.1)",
        R"("tie_word_embeddings": true, "scale_attn_weights": true, "pruned_heads": {})",
        R"("scale_attn_by_inverse_layer_idx": false, "add_cross_attention": false)",
        R"("activation_function": "gelu_new")", R"("activation_function": "gelu_fast")",
        R"("activation_function": "gelu_pytorch_tanh")"}) {
    EXPECT_EQ(config_in(config_json(more)), expected) << more;
  }
  EXPECT_EQ(config_in(config_json(R"("activation_function": "gelu")")), small_config);
  EXPECT_EQ(config_in(config_json(R"("n_head": 1)")).heads, 1);
}

TEST(Gpt2Config, ItMayHaveAMarkAndWindowsLineEnds) {
  EXPECT_EQ(config_in("\uFEFF" + config_json() + "\r\n"), config_in(config_json()));
  EXPECT_TRUE(throws_with<FileError>("in UTF-8, on line 1",
                                     [] { return config_in(config_json("\"caf\xE9\": 1")); }));
}

TEST(Gpt2Config, TheEndTokensAreThoseForGenerationOrElseTheModels) {
  using Ids = std::vector<int64_t>;
  const TestFile file("config.json");
  const auto ends_with = [&](const std::string& more) {
    file.holding(config_json(more));
    return load_end_tokens(file.folder);
  };
  EXPECT_EQ(ends_with(""), std::nullopt);
  EXPECT_EQ(ends_with(R"("eos_token_id": null)"), Ids{});
  EXPECT_EQ(ends_with(R"("eos_token_id": 3)"), Ids{3});
  EXPECT_TRUE(
      throws_with<FileError>("eos_token_id", [&] { return ends_with(R"("eos_token_id": "3")"); }));
  std::ofstream(file.folder / "generation_config.json") << R"({"eos_token_id": [5, 6]})";
  EXPECT_EQ(ends_with(R"("eos_token_id": 3)"), (Ids{5, 6}));
}

TEST(Gpt2Config, ASettingThatWeWouldIgnoreOrMisreadIsNamed) {
  const std::vector<std::array<std::string, 2>> cases = {
      {R"("model_type": "llama")", "config.json: its model_type is 'llama'"},
      {R"("tie_word_embeddings": false)", "tie_word_embeddings is 'false'"},
      {R"("scale_attn_weights": false)", "scale_attn_weights"},
      {R"("scale_attn_by_inverse_layer_idx": true)", "inverse_layer_idx"},
      {R"("add_cross_attention": true)", "add_cross_attention"},
      {R"("pruned_heads": {"0": [1]})", "pruned_heads is 'object'"},
      {R"("quantization_config": {"bits": 4})", "quantization_config"},
      {R"("n_inner": 12)", "n_inner is '12', and Gradus needs 24"},
      {R"("activation_function": "relu")", "activation_function is 'relu'"},
      {R"("layer_norm_epsilon": "small")", "layer_norm_epsilon is 'small'"},
      {R"("layer_norm_epsilon": -1)", "eps must be above 0"},
      {R"("n_layer": 0)", "n_layer is '0'"},
      {R"("n_layer": 2.5)", "n_layer is '2.5'"},
      {R"("n_layer": 18446744073709551615)", "n_layer is '1844"},
      {R"("n_layer": )" + std::string(20000, '[') + std::string(20000, ']'), "n_layer is 'array'"},
      {R"("n_head": 4)", "shared evenly by 4 heads"},
      {R"("n_head": 1e999)", "too large"},
      {"\n,\n", "line 2"},
  };
  for (const auto& bad : cases) {
    EXPECT_TRUE(throws_with<FileError>(bad[1], [&] { return config_in(config_json(bad[0])); }));
  }
  EXPECT_TRUE(throws_with<FileError>("it has no vocab_size", [] { return config_in("{}"); }));
  EXPECT_TRUE(throws_with<FileError>("not a JSON object", [] { return config_in("[]"); }));
  EXPECT_TRUE(throws_with<FileError>("config.json", [] { return load_gpt2(TestFile().folder); }));
}

}  // namespace
}  // namespace gradus::test
