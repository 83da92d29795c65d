// Small models, for this chapter's tests and later ones.
#pragma once

#include <gradus/chat.hpp>
#include <gradus/llama.hpp>
#include <numeric>
#include <tests/expect.hpp>

namespace gradus::test {

// That of llama_in_pytorch.py.
inline constexpr LlamaConfig wavy_config = {.vocab_size = 7,
                                            .context = 600,
                                            .layers = 2,
                                            .heads = 4,
                                            .key_heads = 2,
                                            .width = 8,
                                            .head_width = 4,
                                            .hidden = 5,
                                            .base = 30,
                                            .eps = 0.01};

inline nn::MakePart wavy_parts(DType dtype = float64, double size = 1) {
  return [=](const std::string& name, const Shape& shape) {
    const int64_t first = std::accumulate(name.begin(), name.end(), 0);
    const auto wave = [&](int64_t i) {
      return (shape.size() == 1 ? 1 : size) * std::sin((first + i) * (first + i));
    };
    return nn::plain_part(tensor(generate(shape, dtype, cpu, wave), requires_grad),
                          wavy_config.eps);
  };
}

// Bytes, one merge of two line ends, and the two markers.
inline std::shared_ptr<BpeTokenizer> chat_tokenizer() {
  std::vector<std::string> tokens(256);
  for (int byte = 0; byte < 256; ++byte) tokens[byte] = static_cast<char>(byte);
  tokens.insert(tokens.end(), {"\n\n", "<|im_start|>", "<|im_end|>"});
  return std::make_shared<BpeTokenizer>(tokens, std::vector<TokenPair>{{'\n', '\n'}});
}

inline constexpr int64_t two_line_ends = 256, im_start = 257, im_end = 258;

inline ChatFormat small_format(const std::string& system = "") {
  static const auto tokenizer = chat_tokenizer();
  return {tokenizer, im_start, im_end, system};
}

inline const std::string plain_chatml =
    "{% for message in messages %}{{'<|im_start|>' + message['role'] + '\\n' + message['content'] "
    "+ "
    "'<|im_end|>' + '\\n'}}{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' "
    "}}{% endif %}";

// One that can be packed, saved and tuned.
inline PairedModel small_chat_model(bool tied = true) {
  const LlamaConfig config{.vocab_size = 259,
                           .layers = 2,
                           .heads = 4,
                           .key_heads = 2,
                           .width = 32,
                           .eps = wavy_config.eps,
                           .tied = tied};
  PairedModel model = paired(std::make_shared<nn::Llama>(config, wavy_parts(float32, 0.3)),
                             chat_tokenizer(), Tokens{im_end});
  model.chat_template = plain_chatml;
  return model;
}

inline nn::Llama& llama_in(const PairedModel& model) {
  return dynamic_cast<nn::Llama&>(*model.network);
}

}  // namespace gradus::test
