// Teaches `open_model` to open a Llama.
#include <gradus/chat_format.hpp>
#include <gradus/llama_folder.hpp>

namespace gradus {
namespace {

decltype(slots::open_path)::Function* open_before_llama = nullptr;

void refuse_dropout(double dropout) {
  if (dropout != 0) throw ValueError("a Llama has no dropout");
}

PairedModel open_llama(const std::filesystem::path& path, const OpenOptions& options) {
  if (detail::is_llama_folder(path)) {
    refuse_dropout(options.dropout);
    return detail::paired_in(path, load_llama(path));
  }
  PairedModel model = open_before_llama(path, options);
  if (std::filesystem::is_directory(path)) model.chat_template = load_chat_template(path);
  return model;
}

std::shared_ptr<nn::LanguageModel> llama_from(const std::string& settings, const StateDict& weights,
                                              std::optional<double> dropout) {
  if (!settings.starts_with("llama "))
    return slots::network_from.plain()(settings, weights, dropout);
  refuse_dropout(dropout.value_or(0));
  const LlamaConfig config = parse_llama_config(settings);
  auto model =
      std::make_shared<nn::Llama>(config, [&](const std::string& name, const Shape& shape) {
        const auto found = weights.find(name + ".weight");
        if (found == weights.end() || found->second.shape() != shape) {
          throw ShapeError("it has no {} of shape {}", name, shape);
        }
        return detail::trainable_part(found->second.copy(), config.eps);
      });
  if (model->parts().size() != weights.size()) {
    throw ShapeError("it has more weights than a Llama of its shape ({})", settings);
  }
  return model;
}

}  // namespace

void offer_llama() {
  wrap_kernels([] {
    open_before_llama = slots::open_path.fill(open_llama);
    slots::network_from.fill(llama_from);
  });
}

}  // namespace gradus
