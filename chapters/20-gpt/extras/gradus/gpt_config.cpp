#include <fmt/format.h>

#include <gradus/file_errors.hpp>
#include <gradus/gpt.hpp>
#include <private/model_settings.hpp>

namespace gradus {

void GPTConfig::validate() const {
  detail::check_count("GPT", "vocab_size", vocab_size, 1 << 24);
  detail::check_count("GPT", "context", context, 1 << 24);
  detail::check_count("GPT", "layers", layers, 1 << 10);
  detail::check_count("GPT", "heads", heads, 1 << 20);
  detail::check_count("GPT", "width", width, 1 << 20);
  if (width % heads != 0) {
    throw ValueError("GPT: a width of {} cannot be shared evenly by {} heads", width, heads);
  }
  if (!(dropout >= 0 && dropout < 1)) {
    throw ValueError("GPT: dropout must be at least 0 and below 1, not {}", dropout);
  }
  if (!(eps > 0 && std::isfinite(eps))) throw ValueError("GPT: eps must be above 0, not {}", eps);
}

int64_t GPTConfig::parameter_count() const {
  validate();
  const int64_t biased = bias == nn::Bias::yes ? 1 : 0;
  const int64_t norm = (1 + biased) * width;
  const int64_t block = 12 * width * width + biased * 9 * width + 2 * norm;
  return (vocab_size + context) * width + layers * block + norm;
}

std::string to_string(const GPTConfig& config) {
  return fmt::format(
      "vocab_size={} context={} layers={} heads={} width={} bias={} gelu={} dropout={} eps={}",
      config.vocab_size, config.context, config.layers, config.heads, config.width,
      config.bias == nn::Bias::yes, config.gelu == Gelu::exact ? "exact" : "tanh", config.dropout,
      config.eps);
}

GPTConfig parse_gpt_config(std::string_view text) {
  detail::WrittenSettings settings("GPT", text);
  GPTConfig config{.vocab_size = settings.take<int64_t>("vocab_size"),
                   .context = settings.take<int64_t>("context"),
                   .layers = settings.take<int64_t>("layers"),
                   .heads = settings.take<int64_t>("heads"),
                   .width = settings.take<int64_t>("width"),
                   .bias = nn::Bias{settings.take<bool>("bias")},
                   .dropout = settings.take<double>("dropout"),
                   .eps = settings.take<double>("eps")};
  const auto gelu = settings.take<std::string>("gelu");
  if (gelu != "exact" && gelu != "tanh") {
    throw ValueError("GPT: gelu must be exact or tanh, not {}", detail::excerpt(gelu));
  }
  config.gelu = gelu == "exact" ? Gelu::exact : Gelu::tanh;
  settings.expect_no_more();
  config.validate();
  return config;
}

}  // namespace gradus
