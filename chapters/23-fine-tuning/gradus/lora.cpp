#include <fmt/format.h>

#include <gradus/lora.hpp>

namespace gradus {
namespace {

double scale_of(const LoraOptions& options) {
  if (options.rank < 1 || !(options.alpha > 0 && std::isfinite(options.alpha))) {
    throw ValueError("LoRA: the rank and alpha must be above 0, not {} and {}", options.rank,
                     options.alpha);
  }
  return options.alpha / options.rank;
}

}  // namespace

nn::LowRank::LowRank(std::shared_ptr<Part> base, const Shape& shape, const LoraOptions& options)
    : frozen(std::move(base)),
      scale(scale_of(options)),
      a(register_parameter("a", (2 * rand({options.rank, shape[1]}) - 1) / std::sqrt(shape[1]))),
      b(register_parameter("b", zeros({shape[0], options.rank}))) {}

std::string nn::LowRank::describe() const {
  return fmt::format("LowRank({}, {}, rank {})", a.size(1), b.size(0), a.size(0));
}

nn::Llama with_adapters(const nn::Llama& model, const LoraOptions& options) {
  const auto make = [&](const std::string& name, const Shape& shape) -> std::shared_ptr<nn::Part> {
    const std::shared_ptr<nn::Part> part = model.parts().at(name);
    if (shape.size() == 1 || !name.starts_with("blocks.")) return part;
    return std::make_shared<nn::LowRank>(part, shape, options);
  };
  nn::Llama adapted(model.config(), make);
  for (const Tensor& weight : model.parameters()) weight.set_requires_grad(RequiresGrad::no);
  return adapted;
}

nn::Llama merged(const nn::Llama& model) {
  const auto make = [&](const std::string& name, const Shape& /*shape*/) {
    const Array numbers = model.parts().at(name)->numbers().data().to(float32);
    return nn::plain_part(tensor(numbers, requires_grad), model.config().eps);
  };
  return {model.config(), make};
}

}  // namespace gradus
