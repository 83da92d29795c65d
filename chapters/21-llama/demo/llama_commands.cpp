#include <demo/llama_commands.hpp>
#include <demo/recipe.hpp>
#include <gradus/llama.hpp>

namespace gradus::demo {
namespace {

Design design_llama(const GPTConfig& shape, const Arguments& options) {
  shape.validate();
  if (shape.dropout != 0) throw ValueError("a Llama has no dropout");
  const int64_t usual = shape.heads % 2 == 0 ? shape.heads / 2 : shape.heads;
  const LlamaConfig config{.vocab_size = shape.vocab_size,
                           .context = shape.context,
                           .layers = shape.layers,
                           .heads = shape.heads,
                           .key_heads = options.integer("--key-heads", usual, 1),
                           .width = shape.width};
  return {config.sizes(), [config] { return std::make_shared<nn::Llama>(config); }};
}

}  // namespace

void add_llama(Commands& commands) {
  architectures()["llama"] = design_llama;
  commands.push_back({"chat", "talk with a model", chat_usage, chat_command});
}

}  // namespace gradus::demo
