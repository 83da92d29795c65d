// A Llama in which no two sizes are alike, and ways to spoil its GGUF file.
#pragma once

#include <tests/gguf_bytes.hpp>
#include <tests/small_llamas.hpp>

namespace gradus::test {

inline constexpr LlamaConfig odd_config = {.vocab_size = 8,
                                           .context = 11,
                                           .layers = 1,
                                           .heads = 4,
                                           .key_heads = 2,
                                           .width = 10,
                                           .head_width = 6,
                                           .hidden = 7,
                                           .base = 30,
                                           .eps = wavy_config.eps,
                                           .tied = false};

inline PairedModel odd_llama(const LlamaConfig& config = odd_config) {
  return paired(std::make_shared<nn::Llama>(config, wavy_parts(float32, 0.3)),
                std::make_shared<CharTokenizer>("abcdefgh"));
}

inline Gguf with_setting(Gguf file, const std::string& name, const GgufValue& value) {
  file.settings[name] = value;
  return file;
}

// Removes a setting or a tensor.
inline Gguf lacking(Gguf file, const std::string& name) {
  file.settings.erase(name);
  file.tensors.erase(name);
  return file;
}

template <class Expected = FileError>
testing::AssertionResult is_unusable(const Gguf& file, const std::string& cause,
                                     const OpenOptions& options = {}) {
  return throws_with<Expected>(cause, [&] { return from_gguf(file, options); });
}

inline void expect_settings(const Gguf& file, const std::map<std::string, GgufValue>& expected) {
  for (const auto& [name, value] : expected) {
    EXPECT_TRUE(file.settings.contains(name) && file.settings.at(name) == value) << name;
  }
}

}  // namespace gradus::test
