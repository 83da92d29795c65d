#include <gradus/gguf.hpp>
#include <gradus/packed_part.hpp>
#include <tests/binary_files.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {
namespace {

std::string counted(const std::string& text) { return in_memory(text.size(), 8) + text; }

// Spelt out from the format's description: the setting "n", and a tensor "w" of one row.
std::string small_gguf(int type = 1, uint64_t columns = 2, uint64_t offset = 0) {
  std::string bytes = "GGUF" + in_memory(3, 4) + in_memory(1, 8) + in_memory(1, 8);
  bytes += counted("n") + in_memory(3, 4) + unhex("FEFF");  // an int16
  bytes += counted("w") + in_memory(1, 4) + in_memory(columns, 8) + in_memory(type, 4) +
           in_memory(offset, 8);
  bytes.resize(96);
  return bytes + unhex("003C 00C1");
}

TEST(Gguf, ReadsSettingsAndTensors) {
  const Gguf file = load_gguf(TestFile().holding(small_gguf()));
  EXPECT_EQ(std::get<int64_t>(file.settings.at("n")), -2);
  EXPECT_SAME(unpack(file.tensors.at("w")), {{1, -2.5}});
  EXPECT_EQ(file.tensors.at("w").bytes.storage()->size(), 100)
      << "It should be a view of the whole file.";
}

TEST(Gguf, RefusesABrokenFileWithTheCause) {
  expect_every_cut_refused(load_gguf, small_gguf());
  EXPECT_TRUE(refuses_bytes(load_gguf, "<html>", "a GGUF file"));
  EXPECT_TRUE(refuses_bytes(load_gguf, small_gguf().replace(4, 1, "\x01"), "version 1"));
  EXPECT_TRUE(refuses_bytes(load_gguf, small_gguf().replace(16, 8, in_memory(~0ULL, 8)), ""));
  EXPECT_TRUE(refuses_bytes(load_gguf, small_gguf(10), "Q2_K"));
  EXPECT_TRUE(refuses_bytes(load_gguf, small_gguf(8), "not whole blocks"));
  EXPECT_TRUE(refuses_bytes(load_gguf, small_gguf(1, 3), "cut short"));
  EXPECT_TRUE(refuses_bytes(load_gguf, small_gguf(1, 1ULL << 63), "an extent of"));
  EXPECT_TRUE(refuses_bytes(load_gguf, small_gguf(1, 2, 32), "does not start"));
}

TEST(Gguf, EveryKindOfSettingComesBack) {
  const Gguf file{{{"a", true},
                   {"b", int64_t{-5}},
                   {"c", 0.5},
                   {"d", std::string("é")},
                   {"e", std::vector<int64_t>{-1, 1LL << 40}},
                   {"f", std::vector{1.5}},
                   {"g", std::vector<std::string>{"", "x"}}},
                  {}};
  const TestFile saved;
  save_gguf(saved.path, file);
  EXPECT_TRUE(load_gguf(saved.path).settings == file.settings);
}

TEST(Gguf, ALlamaComesBackPackedWithItsTokenizer) {
  const Tensor tokens = tensor({{3, 258, 4, 100}});
  for (const Packing packing : packings) {
    const PairedModel model = small_chat_model(packing != Packing::q8_0);
    const TestFile file;
    save_gguf(file.path, to_gguf(model, packing));
    const Tensor expected = quantised(llama_in(model), packing)(tokens);
    for (const bool to_train : {false, true}) {
      const PairedModel again = open_model(file.path, {.to_train = to_train});
      EXPECT_CLOSE(again.network->forward(tokens), expected, 1e-4) << to_string(packing);
      EXPECT_EQ(again.network->forward(tokens).requires_grad(), to_train);
      EXPECT_EQ(chat_format_of(again).turn({"user", "\n"}), small_format().turn({"user", "\n"}));
      EXPECT_EQ(again.end_tokens, model.end_tokens);
    }
  }
}

TEST(Gguf, SoDoesAGptOfCharacters) {
  const auto gpt = std::make_shared<nn::GPT>(
      GPTConfig{.vocab_size = 3, .layers = 1, .width = 8, .bias = nn::Bias::no});
  const PairedModel again =
      from_gguf(to_gguf(paired(gpt, std::make_shared<CharTokenizer>("abé")), Packing::f32));
  EXPECT_CLOSE(again.network->forward(tensor({{2, 0}})), gpt->forward(tensor({{2, 0}})));
  EXPECT_EQ(again.tokenizer->encode("é"), Tokens{2});
}

TEST(Gguf, ASettingThatWeLackIsRefusedByName) {
  const Gguf good = to_gguf(small_chat_model(), Packing::f32);
  const std::map<std::string, GgufValue> changes = {
      {"general.architecture", std::string("mamba")},
      {"llama.rope.scaling.type", std::string("yarn")},
      {"llama.rope.dimension_count", int64_t{2}},
      {"llama.expert_count", int64_t{8}},
      {"llama.block_count", std::string("2")},
      {"tokenizer.ggml.model", std::string("llama")},
      {"tokenizer.ggml.pre", std::string("qwen2")},
      {"tokenizer.ggml.add_bos_token", true}};
  for (const auto& [name, value] : changes) {
    Gguf file = good;
    file.settings[name] = value;
    EXPECT_TRUE(throws_with<FileError>(name, [&] { return from_gguf(file); }));
  }
  Gguf file = good;
  file.tensors["rope_freqs.weight"] = pack(ones({1, 4}), Packing::f32);
  EXPECT_TRUE(throws_with<FileError>("rope_freqs.weight", [&] { return from_gguf(file); }));
}

}  // namespace
}  // namespace gradus::test
