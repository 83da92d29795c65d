// Hugging Face's model.safetensors: the same weights as ours, under other names.
#include <gradus/file_errors.hpp>
#include <gradus/gpt2.hpp>
#include <gradus/reductions.hpp>
#include <gradus/tensor_ops.hpp>
#include <private/take_weight.hpp>

namespace gradus {
namespace {

// The tensors of a file. Each leaves as it is taken, so the model is never in memory twice.
class PublishedWeights {
 public:
  explicit PublishedWeights(StateDict tensors) : left_(std::move(tensors)) {
    if (left_.contains("transformer.wte.weight")) prefix_ = "transformer.";
    // Causal masks, which are constants and not weights.
    std::erase_if(left_, [](const auto& entry) {
      return entry.first.ends_with(".attn.bias") || entry.first.ends_with(".attn.masked_bias");
    });
  }

  Tensor take(const std::string& name, const Shape& shape) {
    return detail::take_weight(left_, name, shape, prefix_).to(float32);
  }

  void fill(const nn::LayerNorm& norm, const std::string& name) {
    norm.weight = take(name + ".weight", norm.weight.shape());
    norm.bias = take(name + ".bias", norm.bias.shape());
  }

  // The file has [in, out], and we have [out, in].
  void fill(const nn::Linear& layer, const std::string& name) {
    layer.weight = take(name + ".weight", layer.weight.T().shape()).T().contiguous().realize();
    layer.bias = take(name + ".bias", layer.bias.shape());
  }

  // Some files repeat the table as the last layer. Anything else is a part that we would ignore.
  void expect_no_more(const Tensor& table) const {
    for (const auto& [name, weight] : left_) {
      if (name != "lm_head.weight") {
        throw FileError("it has {}, for which config.json has no place", detail::excerpt(name));
      }
      if (weight.shape() != table.shape() || !all(weight.to(float32) == table).item<bool>()) {
        throw FileError("its lm_head.weight is not its wte.weight, and Gradus ties the two");
      }
    }
  }

 private:
  StateDict left_;
  std::string prefix_;
};

void fill_block(const nn::TransformerBlock& block, PublishedWeights& file,
                const std::string& name) {
  file.fill(block.norm1, name + ".ln_1");
  file.fill(block.attention.qkv, name + ".attn.c_attn");
  file.fill(block.attention.out, name + ".attn.c_proj");
  file.fill(block.norm2, name + ".ln_2");
  file.fill(block.up, name + ".mlp.c_fc");
  file.fill(block.down, name + ".mlp.c_proj");
}

nn::GPT model_from(const GPTConfig& config, PublishedWeights file) {
  // These come first, so that a config with wild sizes is caught before anything is built from it.
  const Tensor table = file.take("wte.weight", {config.vocab_size, config.width});
  const Tensor positions = file.take("wpe.weight", {config.context, config.width});
  const Scope scope = nn::blank_weights();
  nn::GPT model(config);
  model.table.weight = table;
  model.positions.weight = positions;
  for (int64_t i = 0; i < config.layers; ++i) {
    fill_block(model.block(i), file, "h." + std::to_string(i));
  }
  file.fill(model.norm, "ln_f");
  file.expect_no_more(table);
  for (const Tensor& weight : model.parameters()) weight.set_requires_grad(requires_grad);
  model.eval();
  return model;
}

}  // namespace

nn::GPT load_gpt2(const std::filesystem::path& folder, double dropout) {
  GPTConfig config = load_gpt2_config(folder);
  config.dropout = dropout;
  config.validate();
  PublishedWeights file(load_published_weights(folder));
  return detail::in_context("cannot use the weights in " + folder.string(),
                            [&] { return model_from(config, std::move(file)); });
}

}  // namespace gradus
