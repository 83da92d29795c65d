#include <fmt/format.h>

#include <gradus/llama.hpp>
#include <private/model_settings.hpp>

namespace gradus {

void LlamaConfig::validate() const {
  detail::check_count("Llama", "vocab_size", vocab_size, 1 << 24);
  detail::check_count("Llama", "context", context, 1 << 24);
  detail::check_count("Llama", "layers", layers, 1 << 10);
  detail::check_count("Llama", "heads", heads, 1 << 12);
  detail::check_count("Llama", "key_heads", key_heads, heads);
  detail::check_count("Llama", "width", width, 1 << 20);
  detail::check_count("Llama", "head_width", head_width, 1 << 12);
  detail::check_count("Llama", "hidden", hidden, 1 << 22);
  if (heads % key_heads != 0) {
    throw ValueError("Llama: {} heads cannot share {} key heads evenly", heads, key_heads);
  }
  if (head_width % 2 != 0) {
    throw ValueError("Llama: a head of {} numbers cannot be turned in pairs", head_width);
  }
  if (!(base > 0 && std::isfinite(base))) throw ValueError("Llama: the base cannot be {}", base);
  if (!(eps > 0 && std::isfinite(eps))) throw ValueError("Llama: eps must be above 0, not {}", eps);
}

int64_t LlamaConfig::parameter_count() const {
  validate();
  const int64_t block = width * (2 * (heads + key_heads) * head_width + 3 * hidden + 2);
  return (tied ? 1 : 2) * vocab_size * width + layers * block + width;
}

std::string to_string(const LlamaConfig& c) {
  return fmt::format(
      "llama vocab_size={} context={} layers={} heads={} key_heads={} width={} head_width={} "
      "hidden={} base={} eps={} tied={}",
      c.vocab_size, c.context, c.layers, c.heads, c.key_heads, c.width, c.head_width, c.hidden,
      c.base, c.eps, c.tied);
}

LlamaConfig parse_llama_config(std::string_view text) {
  if (!text.starts_with("llama ")) throw ValueError("Llama: its settings start with 'llama'");
  detail::WrittenSettings settings("Llama", text.substr(text.find(' ')));
  const LlamaConfig config{.vocab_size = settings.take<int64_t>("vocab_size"),
                           .context = settings.take<int64_t>("context"),
                           .layers = settings.take<int64_t>("layers"),
                           .heads = settings.take<int64_t>("heads"),
                           .key_heads = settings.take<int64_t>("key_heads"),
                           .width = settings.take<int64_t>("width"),
                           .head_width = settings.take<int64_t>("head_width"),
                           .hidden = settings.take<int64_t>("hidden"),
                           .base = settings.take<double>("base"),
                           .eps = settings.take<double>("eps"),
                           .tied = settings.take<bool>("tied")};
  settings.expect_no_more();
  config.validate();
  return config;
}

}  // namespace gradus
