#include <gradus/llama_folder.hpp>
#include <private/gguf_models.hpp>

namespace gradus::detail {
namespace {

const PartNames llama_in_gguf = {
    {"table", "token_embd"},      {".norm1", "blk.#.attn_norm"}, {".query", "blk.#.attn_q"},
    {".key", "blk.#.attn_k"},     {".value", "blk.#.attn_v"},    {".out", "blk.#.attn_output"},
    {".norm2", "blk.#.ffn_norm"}, {".gate", "blk.#.ffn_gate"},   {".up", "blk.#.ffn_up"},
    {".down", "blk.#.ffn_down"},  {"norm", "output_norm"},       {"head", "output"}};

// We turn numbers i and i + D / 2 of a head together, and llama.cpp turns 2i and 2i + 1. So its
// queries and keys have their rows in another order.
bool is_turned(const std::string& name) {
  return name.ends_with(".query") || name.ends_with(".key");
}

// Reads each head along the last axis as a table [rows, columns], and writes it column by column.
Tensor dealt(const Tensor& x, int64_t rows, int64_t columns) {
  return x.reshape({-1, rows, columns}).T().reshape(x.shape());
}

// The matrix stays as it is in the file, and its results are put in our order.
struct Reordered : nn::PackedProjection {
  Reordered(const PackedMatrix& packed, int64_t head_width)
      : PackedProjection(packed), pairs(head_width / 2) {}
  Tensor forward(const Tensor& x) override { return dealt(PackedProjection::forward(x), pairs, 2); }
  Tensor numbers() const override { return dealt(unpack(matrix).T(), pairs, 2).T().contiguous(); }

  int64_t pairs;
};

LlamaConfig llama_config_in(const Gguf& file) {
  const auto count = [&](const std::string& name) {
    return gguf_setting<int64_t>(file, "llama." + name);
  };
  const int64_t heads = count("attention.head_count");
  const int64_t width = count("embedding_length");
  const auto table = file.tensors.find("token_embd.weight");
  if (table == file.tensors.end()) throw FileError("it has no token_embd.weight");
  const LlamaConfig config{
      .vocab_size = table->second.rows,
      .context = count("context_length"),
      .layers = count("block_count"),
      .heads = heads,
      .key_heads = gguf_setting(file, "llama.attention.head_count_kv", heads),
      .width = width,
      .head_width =
          gguf_setting(file, "llama.attention.key_length", width / std::max<int64_t>(heads, 1)),
      .hidden = count("feed_forward_length"),
      .base = gguf_setting(file, "llama.rope.freq_base", 10000.0),
      .eps = gguf_setting<double>(file, "llama.attention.layer_norm_rms_epsilon"),
      .tied = !file.tensors.contains("output.weight")};
  config.validate();
  require_gguf_setting(file, "llama.rope.dimension_count", config.head_width);
  require_gguf_setting<std::string>(file, "llama.rope.scaling.type", "none");
  require_gguf_setting(file, "llama.rope.scaling.factor", 1.0);
  require_gguf_setting(file, "llama.rope.scale_linear", 1.0);
  require_gguf_setting<int64_t>(file, "llama.expert_count", 0);
  return config;
}

}  // namespace

void put_llama(Gguf& file, const nn::Llama& model, Packing wanted) {
  const LlamaConfig& config = model.config();
  file.settings = {{"general.architecture", std::string("llama")},
                   {"llama.vocab_size", config.vocab_size},
                   {"llama.context_length", config.context},
                   {"llama.block_count", config.layers},
                   {"llama.embedding_length", config.width},
                   {"llama.feed_forward_length", config.hidden},
                   {"llama.attention.head_count", config.heads},
                   {"llama.attention.head_count_kv", config.key_heads},
                   {"llama.attention.key_length", config.head_width},
                   {"llama.attention.value_length", config.head_width},
                   {"llama.attention.layer_norm_rms_epsilon", config.eps},
                   {"llama.rope.dimension_count", config.head_width},
                   {"llama.rope.freq_base", config.base}};
  for (const auto& [name, part] : model.parts()) {
    Tensor numbers = part->numbers();
    if (is_turned(name)) numbers = dealt(numbers.T(), 2, config.head_width / 2).T();
    file.tensors[renamed(llama_in_gguf, name) + ".weight"] =
        pack_part(name, numbers.data(), wanted);
  }
}

std::shared_ptr<nn::LanguageModel> take_llama(Gguf& file, const OpenOptions& options) {
  const LlamaConfig config = llama_config_in(file);
  if (options.dropout != 0) throw ValueError("a Llama has no dropout");
  if (options.to_train) require_room_for_model(4.0 * config.parameter_count());
  const auto make = [&](const std::string& name, const Shape& shape) {
    const PackedMatrix tensor = take_tensor(file, renamed(llama_in_gguf, name) + ".weight", shape);
    std::shared_ptr<nn::Part> part = std::make_shared<nn::PackedProjection>(tensor);
    if (is_turned(name)) part = std::make_shared<Reordered>(tensor, config.head_width);
    if (shape.size() == 1) part = nn::plain_part(unpack(tensor)[0], config.eps);
    return options.to_train ? trainable_part(part->numbers(), config.eps) : part;
  };
  return std::make_shared<nn::Llama>(config, make);
}

}  // namespace gradus::detail
