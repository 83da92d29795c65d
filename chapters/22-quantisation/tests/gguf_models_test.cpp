// The names, and the order of rows, are those of llama.cpp's convert_hf_to_gguf.py.
#include <gradus/modes.hpp>
#include <tests/odd_llamas.hpp>

namespace gradus::test {
namespace {

PairedModel odd_gpt(nn::Bias bias = nn::Bias::yes, Gelu gelu = Gelu::exact) {
  const auto gpt = std::make_shared<nn::GPT>(GPTConfig{.vocab_size = 3,
                                                       .context = 5,
                                                       .layers = 2,
                                                       .heads = 4,
                                                       .width = 32,
                                                       .bias = bias,
                                                       .gelu = gelu,
                                                       .eps = 0.01});
  const Scope scope = no_grad();
  for (const Tensor& weight : gpt->parameters()) weight.assign_(randn(weight.shape()));
  return paired(gpt, std::make_shared<CharTokenizer>("abc"));
}

GPTConfig gpt_config_of(const PairedModel& model) {
  return dynamic_cast<nn::GPT&>(*model.network).config();
}

TEST(GgufLlama, ItsSettingsHaveTheUsualNames) {
  expect_settings(to_gguf(odd_llama(), Packing::f32),
                  {{"general.architecture", std::string("llama")},
                   {"general.quantization_version", int64_t{2}},
                   {"llama.vocab_size", int64_t{8}},
                   {"llama.context_length", int64_t{11}},
                   {"llama.block_count", int64_t{1}},
                   {"llama.embedding_length", int64_t{10}},
                   {"llama.feed_forward_length", int64_t{7}},
                   {"llama.attention.head_count", int64_t{4}},
                   {"llama.attention.head_count_kv", int64_t{2}},
                   {"llama.attention.key_length", int64_t{6}},
                   {"llama.attention.value_length", int64_t{6}},
                   {"llama.attention.layer_norm_rms_epsilon", 0.01},
                   {"llama.rope.dimension_count", int64_t{6}},
                   {"llama.rope.freq_base", 30.0}});
  const Integers file_types = {0, 1, 32, 7, 2, 25};
  for (size_t i = 0; i < packings.size(); ++i) {
    expect_settings(to_gguf(odd_llama(), packings[i]), {{"general.file_type", file_types[i]}});
  }
}

TEST(GgufLlama, OnlyQueriesAndKeysHaveTheHalvesOfEachHeadInterleaved) {
  const PairedModel model = odd_llama();
  const Gguf file = to_gguf(model, Packing::f32);
  const std::map<std::string, std::string> names = {{"table", "token_embd"},
                                                    {"norm", "output_norm"},
                                                    {"head", "output"},
                                                    {"blocks.0.norm1", "blk.0.attn_norm"},
                                                    {"blocks.0.query", "blk.0.attn_q"},
                                                    {"blocks.0.key", "blk.0.attn_k"},
                                                    {"blocks.0.value", "blk.0.attn_v"},
                                                    {"blocks.0.out", "blk.0.attn_output"},
                                                    {"blocks.0.norm2", "blk.0.ffn_norm"},
                                                    {"blocks.0.gate", "blk.0.ffn_gate"},
                                                    {"blocks.0.up", "blk.0.ffn_up"},
                                                    {"blocks.0.down", "blk.0.ffn_down"}};
  EXPECT_EQ(file.tensors.size(), names.size());
  const Integers order = {0, 3, 1, 4, 2, 5};
  for (const auto& [ours, theirs] : names) {
    const Array numbers = llama_in(model).parts().at(ours)->numbers().data();
    const Array rows = numbers.reshape({-1, numbers.size(-1)});
    const Array written = unpack(file.tensors.at(theirs + ".weight"));
    ASSERT_EQ(written.shape(), rows.shape()) << ours;
    const bool turned = theirs.ends_with("_q") || theirs.ends_with("_k");
    for (int64_t i = 0; i < rows.size(0); ++i) {
      EXPECT_SAME(written[i], rows[turned ? i / 6 * 6 + order[i % 6] : i]) << ours;
    }
  }
}

TEST(GgufLlama, ReadingPutsEveryRowBack) {
  const PairedModel model = odd_llama();
  const Tensor tokens = tensor({{3, 7, 0}, {1, 1, 5}});
  for (const bool to_train : {false, true}) {
    const PairedModel again = from_gguf(to_gguf(model, Packing::f32), {.to_train = to_train});
    EXPECT_TRUE(llama_in(again).config() == odd_config);
    EXPECT_CLOSE(again.network->forward(tokens), model.network->forward(tokens), 1e-4);
    for (const auto& [name, part] : llama_in(model).parts()) {
      EXPECT_SAME(llama_in(again).parts().at(name)->numbers(), part->numbers()) << name;
    }
  }
}

TEST(GgufLlama, SettingsThatAreLeftOutHaveTheUsualValues) {
  const LlamaConfig usual{.vocab_size = 8, .layers = 1, .heads = 2, .width = 12, .hidden = 5};
  Gguf file = to_gguf(odd_llama(usual), Packing::f32);
  for (const std::string name : {"attention.head_count_kv", "attention.key_length",
                                 "rope.freq_base", "rope.dimension_count"}) {
    file = lacking(file, "llama." + name);
  }
  EXPECT_TRUE(llama_in(from_gguf(file)).config() == usual);
  EXPECT_TRUE(is_unusable<ValueError>(with_setting(file, "llama.attention.head_count", int64_t{0}),
                                      "heads"));
}

TEST(GgufLlama, WhatIsMissingOrMisshapenIsNamed) {
  Gguf file = to_gguf(odd_llama(), Packing::f32);
  for (const std::string name :
       {"general.architecture", "llama.context_length", "llama.attention.layer_norm_rms_epsilon",
        "token_embd.weight", "blk.0.ffn_up.weight"}) {
    EXPECT_TRUE(is_unusable(lacking(file, name), "it has no " + name));
  }
  for (const Shape& shape : {Shape{10, 7}, Shape{6, 10}}) {
    file.tensors["blk.0.ffn_up.weight"] = pack(ones(shape), Packing::f32);
    EXPECT_TRUE(
        is_unusable(file, "has shape " + to_string(shape) + ", but its settings call for [7, 10]"));
  }
}

TEST(GgufLlama, ItIsInOnePartWithUnscaledTurnsAndNoDropout) {
  const Gguf file = to_gguf(odd_llama(), Packing::f32);
  EXPECT_NO_THROW(from_gguf(with_setting(file, "split.count", int64_t{1})));
  EXPECT_TRUE(is_unusable(with_setting(file, "split.count", int64_t{2}), "several parts"));
  for (const char* name : {"llama.rope.scaling.factor", "llama.rope.scale_linear"}) {
    EXPECT_NO_THROW(from_gguf(with_setting(file, name, 1.0)));
    EXPECT_TRUE(is_unusable(with_setting(file, name, 2.0), name));
  }
  EXPECT_TRUE(is_unusable<ValueError>(file, "no dropout", {.dropout = 0.1}));
}

TEST(GgufLlama, OnlyOneThatIsToBeTrainedMustFitInMemoryAsFloats) {
  Gguf file = to_gguf(odd_llama(), Packing::f32);
  file.settings["llama.embedding_length"] = int64_t{1} << 20;
  file.settings["llama.feed_forward_length"] = int64_t{1} << 22;
  EXPECT_TRUE(is_unusable<MemoryError>(file, "GB", {.to_train = true}));
  EXPECT_TRUE(is_unusable(file, "its settings call for"));
}

TEST(GgufLlama, WritingNamesWhatItCannotHold) {
  PairedModel model = odd_llama();
  const Scope scope = no_grad();
  llama_in(model).blocks[0]->up.numbers().assign_(1e5);
  const auto write = [&] { return to_gguf(model, Packing::f16); };
  EXPECT_TRUE(throws_with<ValueError>("in blocks.0.up: pack: f16 cannot hold", write));
  model.network = nullptr;
  EXPECT_TRUE(throws_with<ValueError>("only a Llama or a GPT", write));
}

TEST(GgufGpt, ItsSettingsAndWeightsHaveTheUsualNames) {
  const PairedModel model = odd_gpt();
  const Gguf file = to_gguf(model, Packing::f32);
  expect_settings(file, {{"general.architecture", std::string("gpt2")},
                         {"gpt2.vocab_size", int64_t{3}},
                         {"gpt2.context_length", int64_t{5}},
                         {"gpt2.block_count", int64_t{2}},
                         {"gpt2.embedding_length", int64_t{32}},
                         {"gpt2.feed_forward_length", int64_t{128}},
                         {"gpt2.attention.head_count", int64_t{4}},
                         {"gpt2.attention.layer_norm_epsilon", 0.01},
                         {"gradus.exact_gelu", true}});
  const std::map<std::string, std::string> names = {
      {"table.weight", "token_embd.weight"},
      {"positions.weight", "position_embd.weight"},
      {"blocks.0.norm1.bias", "blk.0.attn_norm.bias"},
      {"blocks.1.attention.qkv.weight", "blk.1.attn_qkv.weight"},
      {"blocks.0.attention.out.weight", "blk.0.attn_output.weight"},
      {"blocks.1.norm2.weight", "blk.1.ffn_norm.weight"},
      {"blocks.0.up.bias", "blk.0.ffn_up.bias"},
      {"blocks.1.down.weight", "blk.1.ffn_down.weight"},
      {"norm.weight", "output_norm.weight"}};
  const StateDict state = model.network->state_dict();
  for (const auto& [ours, theirs] : names) {
    EXPECT_SAME(unpack(file.tensors.at(theirs)),
                state.at(ours).reshape({-1, state.at(ours).size(-1)}))
        << ours;
  }
}

TEST(GgufGpt, PositionsAndVectorsStayFloatsAndMissingBiasesAreZeros) {
  const Gguf file = to_gguf(odd_gpt(nn::Bias::no), Packing::q4_0);
  EXPECT_EQ(file.tensors.at("position_embd.weight").packing, Packing::f32);
  EXPECT_EQ(file.tensors.at("output_norm.weight").packing, Packing::f32);
  EXPECT_EQ(file.tensors.at("token_embd.weight").packing, Packing::q8_0);
  EXPECT_EQ(file.tensors.at("blk.1.ffn_up.weight").packing, Packing::q4_0);
  EXPECT_SAME(unpack(file.tensors.at("blk.1.ffn_up.bias")), zeros({1, 128}));
}

TEST(GgufGpt, ItsGeluIsTheTanhOneUnlessTheFileSaysOtherwise) {
  for (const Gelu gelu : {Gelu::exact, Gelu::tanh}) {
    const PairedModel model = odd_gpt(nn::Bias::yes, gelu);
    const Gguf file = to_gguf(model, Packing::f32);
    EXPECT_TRUE(gpt_config_of(from_gguf(file)) == gpt_config_of(model));
    EXPECT_EQ(gpt_config_of(from_gguf(lacking(file, "gradus.exact_gelu"))).gelu, Gelu::tanh);
    EXPECT_EQ(gpt_config_of(from_gguf(file, {.dropout = 0.25})).dropout, 0.25);
  }
}

TEST(GgufGpt, TooFewWeightsAreRefusedBeforeAnyIsMade) {
  const Gguf file = to_gguf(odd_gpt(), Packing::f32);
  EXPECT_TRUE(is_unusable(lacking(file, "token_embd.weight"), "it has no token_embd.weight"));
  // (3 + 5) C + 2 (12 C² + 13 C) + 2 C, with C = 32.
  EXPECT_TRUE(is_unusable(lacking(file, "output_norm.bias"),
                          "it has 25696 weights, but its settings call for 25728"));
}

}  // namespace
}  // namespace gradus::test
