#include <fmt/format.h>

#include <gradus/file_errors.hpp>
#include <gradus/gpt.hpp>
#include <sstream>

namespace gradus {
namespace {

// The limits are far beyond any real model, and keep the count of weights from overflowing.
void check_count(std::string_view name, int64_t count, int64_t most) {
  if (count >= 1 && count <= most) return;
  throw ValueError("GPT: {} must be from 1 to {}, not {}", name, most, count);
}

// Words of the form name=value, each of which can be taken once.
class WrittenSettings {
 public:
  explicit WrittenSettings(std::string_view text) {
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word;) {
      const size_t equals = word.find('=');
      if (equals == std::string::npos ||
          !values_.emplace(word.substr(0, equals), word.substr(equals + 1)).second) {
        throw ValueError("GPT: {} is not a new setting, as name=value", detail::excerpt(word));
      }
    }
  }

  template <class T>
  T take(const std::string& name) {
    const auto found = values_.extract(name);
    if (found.empty()) throw ValueError("GPT: the setting {} is missing", name);
    std::istringstream text(found.mapped());
    text.imbue(std::locale::classic());
    T value{};
    if (text >> std::boolalpha >> value && text.peek() == EOF) return value;
    throw ValueError("GPT: {} cannot be {}", name, detail::excerpt(found.mapped()));
  }

  void expect_no_more() const {
    if (values_.empty()) return;
    throw ValueError("GPT: there is no setting {}", detail::excerpt(values_.begin()->first));
  }

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace

void GPTConfig::validate() const {
  check_count("vocab_size", vocab_size, 1 << 24);
  check_count("context", context, 1 << 24);
  check_count("layers", layers, 1 << 10);
  check_count("heads", heads, 1 << 20);
  check_count("width", width, 1 << 20);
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
  WrittenSettings settings(text);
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
