// Putting a Llama together. llama_forward.cpp has what it computes.
#include <gradus/llama.hpp>

namespace gradus::nn {
namespace {

LlamaConfig checked_config(const LlamaConfig& config) {
  config.validate();
  return config;
}

MakePart random_parts(const LlamaConfig& config) {
  return [config](const std::string& name, const Shape& shape) {
    const bool writes = name.ends_with(".out") || name.ends_with(".down");  // to the stream
    const double deviation = writes ? 0.02 / std::sqrt(2 * config.layers) : 0.02;
    const Array start = shape.size() == 1 ? ones(shape) : deviation * randn(shape);
    return plain_part(tensor(start, requires_grad), config.eps);
  };
}

}  // namespace

LlamaBlock::LlamaBlock(const LlamaConfig& config, const MakePart& make)
    : heads(config.heads),
      key_heads(config.key_heads),
      norm1(register_module("norm1", make("norm1", {config.width}))),
      query(register_module("query", make("query", {heads * config.head_width, config.width}))),
      key(register_module("key", make("key", {key_heads * config.head_width, config.width}))),
      value(register_module("value", make("value", {key_heads * config.head_width, config.width}))),
      out(register_module("out", make("out", {config.width, heads * config.head_width}))),
      norm2(register_module("norm2", make("norm2", {config.width}))),
      gate(register_module("gate", make("gate", {config.hidden, config.width}))),
      up(register_module("up", make("up", {config.hidden, config.width}))),
      down(register_module("down", make("down", {config.width, config.hidden}))) {}

Llama::Llama(const LlamaConfig& config) : Llama(config, random_parts(config)) {}

Llama::Llama(const LlamaConfig& config, const MakePart& make)
    : config_(checked_config(config)),
      table(add(make, "table", {config.vocab_size, config.width})),
      blocks(add_blocks(make)),
      norm(add(make, "norm", {config.width})),
      head(config.tied ? table : add(make, "head", {config.vocab_size, config.width})) {}

std::vector<std::shared_ptr<LlamaBlock>> Llama::add_blocks(const MakePart& make) {
  Sequential& stack = register_module("blocks", Sequential());
  std::vector<std::shared_ptr<LlamaBlock>> made;
  for (int64_t i = 0; i < config_.layers; ++i) {
    const auto make_inside = [&](const std::string& name, const Shape& shape) {
      const std::string path = "blocks." + std::to_string(i) + "." + name;
      return parts_[path] = make(path, shape);
    };
    stack.append(made.emplace_back(std::make_shared<LlamaBlock>(config_, make_inside)));
  }
  return made;
}

Part& Llama::add(const MakePart& make, const std::string& name, const Shape& shape) {
  return register_module(name, parts_[name] = make(name, shape));
}

}  // namespace gradus::nn
