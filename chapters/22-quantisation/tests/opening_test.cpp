// Weights that stay where they lie in their files.
#include <gradus/mapped_file.hpp>
#include <private/part_names.hpp>
#include <tests/odd_llamas.hpp>

namespace gradus::test {
namespace {

// Writes `odd_llama` in Hugging Face's layout, and returns it with its weights so rounded.
nn::Llama save_odd_folder(const std::filesystem::path& folder, DType dtype) {
  odd_llama().tokenizer->save(folder);
  std::ofstream(folder / "config.json") << R"({"model_type": "llama", "vocab_size": 8,
      "num_hidden_layers": 1, "num_attention_heads": 4, "num_key_value_heads": 2, "head_dim": 6,
      "hidden_size": 10, "intermediate_size": 7, "rope_theta": 30, "rms_norm_eps": 0.01})";
  StateDict state;
  nn::Llama rounded(odd_config, [&](const std::string& name, const Shape& shape) {
    const Array stored = wavy_parts(float32, 0.3)(name, shape)->numbers().data().to(dtype);
    state[detail::renamed(detail::llama_in_transformers, name) + ".weight"] = stored;
    return nn::plain_part(stored.to(float32), odd_config.eps);
  });
  save_safetensors(folder / "model.safetensors", state);
  return rounded;
}

TEST(OpenPacked, AFoldersMatricesKeepTheirWidthUnlessTheyAreToBeTrained) {
  const std::vector<std::pair<DType, std::string>> cases = {
      {float16, "f16"}, {bfloat16, "bf16"}, {float32, "f32"}, {float64, "f32"}};
  const Tensor tokens = tensor({{3, 7, 0}});
  for (const auto& [dtype, packing] : cases) {
    const TestFile folder("a folder.gguf");
    const Tensor expected = save_odd_folder(folder.path, dtype)(tokens);
    const PairedModel packed = open_model(folder.path);
    EXPECT_EQ(llama_in(packed).blocks[0]->up.describe(),
              "PackedProjection(10, 7, " + packing + ")");
    EXPECT_CLOSE(packed.network->forward(tokens), expected, 1e-4);
    EXPECT_TRUE(
        open_model(folder.path, {.to_train = true}).network->forward(tokens).requires_grad());
  }
}

TEST(OpenPacked, AFileIsGgufByItsNameOrByItsFirstLetters) {
  const TestFile named("model.gguf"), unnamed;
  EXPECT_TRUE(
      throws_with<FileError>("a GGUF file", [&] { return open_model(named.holding("<html>")); }));
  EXPECT_TRUE(throws_with<FileError>(
      "cannot use " + unnamed.path.string() + ": it has no general.architecture",
      [&] { return open_model(unnamed.holding(gguf_header({}))); }));
}

TEST(MappedFile, HoldsEveryByteAndOutlivesTheFile) {
  const Array bytes = map_file(TestFile().holding(unhex("01 FF 00")));
  EXPECT_EQ(bytes.dtype(), uint8);
  EXPECT_SAME(bytes, {1, 255, 0});
  EXPECT_THROW(map_file(TestFile().path), FileError);
}

TEST(MappedFile, AFloatIsLeftInPlaceOnlyAtAMultipleOfItsWidth) {
  const std::string header = aligned(R"({"a":{"dtype":"F32","shape":[1,2],"data_offsets":[0,8]},)"
                                     R"("b":{"dtype":"F16","shape":[3,1],"data_offsets":[8,14]},)"
                                     R"("c":{"dtype":"F32","shape":[1],"data_offsets":[14,18]}})",
                                     8);
  std::string bytes = in_memory(header.size(), 8) + header;
  std::replace(bytes.begin() + 8, bytes.end(), '\0', ' ');
  const StateDict state = map_safetensors(
      TestFile().holding(bytes + unhex("0000803F 000020C0 003C 0040 0042 0000003F")));
  EXPECT_SAME(state.at("a"), {{1, -2.5}});
  EXPECT_SAME(state.at("b").to(float32), arange(1, 4).reshape({3, 1}));
  EXPECT_SAME(state.at("c"), {0.5});
  EXPECT_EQ(state.at("b").dtype(), float16);
  EXPECT_TRUE(shares_storage(state.at("a"), state.at("b")));
  EXPECT_FALSE(shares_storage(state.at("a"), state.at("c")));
}

}  // namespace
}  // namespace gradus::test
