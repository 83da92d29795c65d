#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <gradus/file_errors.hpp>
#include <gradus/gpt2.hpp>
#include <gradus/paired_model.hpp>
#include <iterator>
#include <sstream>

namespace gradus {
namespace {

using EndTokens = std::optional<std::vector<int64_t>>;

// A table may have been rounded up, for speed, with rows that no token uses.
bool suits(int64_t rows, int64_t tokens) {
  return rows == tokens || (rows > tokens && rows < tokens + 128 && rows % 8 == 0);
}

std::vector<int64_t> end_of_text_in(const Tokenizer& tokenizer) {
  const auto* bpe = dynamic_cast<const BpeTokenizer*>(&tokenizer);
  if (bpe == nullptr || bpe->special_tokens().empty()) return {};
  const std::vector<std::string>& specials = bpe->special_tokens();
  const auto found = std::find(specials.begin(), specials.end(), end_of_text);
  return {bpe->special_id(found != specials.end() ? *found : specials.front())};
}

EndTokens noted_end_tokens(const Metadata& notes) {
  if (!notes.contains("end_tokens")) return std::nullopt;
  std::istringstream ids(notes.at("end_tokens"));
  return std::vector<int64_t>(std::istream_iterator<int64_t>(ids), {});
}

// A network whose weights have memory, but no numbers yet. Drawing GPT-2's would take seconds.
nn::GPT undrawn_network(const GPTConfig& config) {
  const auto give_memory = [](Tensor& weight) {
    if (!weight.defined()) return;
    weight = empty(weight.shape());
    weight.set_requires_grad(requires_grad);
  };
  const Scope scope = nn::blank_weights();
  nn::GPT network(config);
  give_memory(network.table.weight);
  give_memory(network.positions.weight);
  for (int64_t i = 0; i < config.layers; ++i) {
    const nn::TransformerBlock& block = network.block(i);
    for (nn::Linear* layer : {&block.attention.qkv, &block.attention.out, &block.up, &block.down}) {
      give_memory(layer->weight);
      give_memory(layer->bias);
    }
  }
  return network;
}

// Whether this is a file of weights in such a folder, which a user may well name in its place.
bool is_in_model_folder(const std::filesystem::path& file) {
  if (file.filename() == "model.safetensors.index.json") return true;
  return file.filename().string().starts_with("model") && file.extension() == ".safetensors" &&
         std::filesystem::exists(file) &&
         std::filesystem::exists(file.parent_path() / "config.json") &&
         !load_safetensors_metadata(file).contains("notes.program");
}

std::shared_ptr<nn::LanguageModel> gpt_from(const std::string& settings, const StateDict& weights,
                                            std::optional<double> dropout) {
  GPTConfig config = parse_gpt_config(settings);
  config.dropout = dropout.value_or(config.dropout);
  // Counted first, so that a damaged note cannot ask for more memory than there is.
  int64_t count = 0;
  for (const auto& [name, weight] : weights) count += weight.numel();
  if (count != config.parameter_count()) {
    throw ShapeError("it has {} weights, but a GPT of its shape ({}) has {}", count, settings,
                     config.parameter_count());
  }
  auto network = std::make_shared<nn::GPT>(undrawn_network(config));
  network->load_state_dict(weights);
  return network;
}

PairedModel open_gpt(const std::filesystem::path& path, const OpenOptions& options) {
  if (!std::filesystem::is_directory(path)) return model_in(load_run(path), path, options.dropout);
  auto network = std::make_shared<nn::GPT>(load_gpt2(path, options.dropout));
  return paired(std::move(network), load_tokenizer(path), load_end_tokens(path));
}

}  // namespace

constinit decltype(slots::open_path) slots::open_path = open_gpt;
constinit decltype(slots::network_from) slots::network_from = gpt_from;

PairedModel paired(std::shared_ptr<nn::LanguageModel> network, std::shared_ptr<Tokenizer> tokenizer,
                   const EndTokens& end_tokens) {
  if (!suits(network->sizes().vocab_size, tokenizer->vocab_size())) {
    throw FileError("the model knows {} tokens, and its tokenizer {}", network->sizes().vocab_size,
                    tokenizer->vocab_size());
  }
  std::vector<int64_t> ends = end_tokens.value_or(end_of_text_in(*tokenizer));
  return {std::move(network), std::move(tokenizer), std::move(ends)};
}

Metadata PairedModel::notes() const {
  Metadata notes = {{"program", "20-gpt"},
                    {"config", network->settings()},
                    {"end_tokens", fmt::format("{}", fmt::join(end_tokens, " "))},
                    {"tokenizer", tokenizer->serialise()}};
  if (!chat_template.empty()) notes["chat_template"] = chat_template;
  return notes;
}

Checkpoint load_run(const std::string& path) {
  Checkpoint saved = load_checkpoint(path);
  if (saved.notes["program"] != "20-gpt") {
    throw FileError("{} is a checkpoint of some other program, and holds no GPT", path);
  }
  return saved;
}

PairedModel model_in(const Checkpoint& saved, const std::string& path,
                     std::optional<double> dropout) {
  return detail::in_context("cannot use " + path, [&] {
    Metadata notes = saved.notes;
    auto network = slots::network_from(notes["config"], saved.model, dropout);
    PairedModel model =
        paired(network, parse_tokenizer(notes["tokenizer"]), noted_end_tokens(notes));
    model.chat_template = notes["chat_template"];
    return model;
  });
}

PairedModel open_model(const std::string& name, const OpenOptions& options) {
  if (is_in_model_folder(name)) {
    return slots::open_path(std::filesystem::absolute(name).parent_path(), options);
  }
  if (std::filesystem::exists(name)) return slots::open_path(name, options);
  if (published_files(name).empty()) {
    throw FileError(
        "there is no model at {}. Train one first, or name a model's file or folder, or gpt2, "
        "distilgpt2 or smollm2",
        name);
  }
  return slots::open_path(published_folder(name, options.download), options);
}

}  // namespace gradus
