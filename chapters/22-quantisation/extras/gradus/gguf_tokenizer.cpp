#include <private/bpe_files.hpp>
#include <private/gguf_models.hpp>
#include <unordered_map>

namespace gradus::detail {
namespace {

using Texts = std::vector<std::string>;
using Numbers = std::vector<int64_t>;

constexpr int64_t ordinary_kind = 1, control_kind = 3, added_kind = 4, unused_kind = 5;

void put_byte_pairs(Gguf& file, const BpeTokenizer& tokenizer, int64_t rows) {
  SpeltBpe bpe = spelt(tokenizer);
  Texts merges;
  for (const auto& [left, right] : bpe.merges)
    merges.push_back(bpe.tokens[left] + " " + bpe.tokens[right]);
  Numbers kinds(bpe.tokens.size(), ordinary_kind);
  for (const AddedToken& added : bpe.rules.added)
    kinds[added.id] = added.special ? control_kind : added_kind;
  while (std::ssize(kinds) < rows) {  // every row of the table needs a token
    bpe.tokens.push_back("[PAD" + std::to_string(kinds.size()) + "]");
    kinds.push_back(unused_kind);
  }
  file.settings["tokenizer.ggml.model"] = std::string("gpt2");
  file.settings["tokenizer.ggml.pre"] = std::string(bpe.rules.single_digits ? "smollm" : "gpt-2");
  file.settings["tokenizer.ggml.add_bos_token"] = false;
  file.settings["tokenizer.ggml.tokens"] = std::move(bpe.tokens);
  file.settings["tokenizer.ggml.token_type"] = std::move(kinds);
  file.settings["tokenizer.ggml.merges"] = std::move(merges);
}

std::vector<TokenPair> merges_among(const Texts& merges, const Texts& tokens) {
  std::unordered_map<std::string_view, int64_t> ids;
  for (int64_t id = 0; id < std::ssize(tokens); ++id) ids.emplace(tokens[id], id);
  std::vector<TokenPair> pairs;
  for (const std::string_view merge : merges) {
    const size_t blank = merge.find(' ');
    const auto left = ids.find(merge.substr(0, blank)), right = ids.find(merge.substr(blank + 1));
    if (blank == std::string::npos || left == ids.end() || right == ids.end()) {
      throw FileError("its merge {} is not two of its tokens", excerpt(merge));
    }
    pairs.emplace_back(left->second, right->second);
  }
  return pairs;
}

std::shared_ptr<Tokenizer> tokenizer_in(const Gguf& file) {
  if (file.settings.contains("gradus.tokenizer")) {
    return parse_tokenizer(gguf_setting<std::string>(file, "gradus.tokenizer"));
  }
  require_gguf_setting<std::string>(file, "tokenizer.ggml.model", "gpt2");
  const auto& splitting = gguf_setting<std::string>(file, "tokenizer.ggml.pre");
  if (splitting != "gpt-2" && splitting != "smollm") {
    throw FileError("its tokenizer.ggml.pre is {}, and Gradus needs gpt-2 or smollm",
                    excerpt(splitting));
  }
  for (const std::string name : {"add_bos_token", "add_eos_token", "add_space_prefix"}) {
    if (!gguf_setting(file, "tokenizer.ggml." + name, false)) continue;
    throw FileError("its tokenizer.ggml.{} is true, and Gradus needs false", name);
  }
  SpeltBpe bpe{gguf_setting<Texts>(file, "tokenizer.ggml.tokens"),
               {},
               {.infer_specials = false, .single_digits = splitting == "smollm"}};
  const auto& kinds = gguf_setting<Numbers>(file, "tokenizer.ggml.token_type");
  if (kinds.size() != bpe.tokens.size())
    throw FileError("its tokens and their types differ in number");
  while (!bpe.tokens.empty() && kinds[bpe.tokens.size() - 1] == unused_kind) bpe.tokens.pop_back();
  for (int64_t id = 0; id < std::ssize(bpe.tokens); ++id) {
    if (kinds[id] != ordinary_kind)
      bpe.rules.added.push_back({id, bpe.tokens[id], kinds[id] != added_kind});
  }
  bpe.merges = merges_among(gguf_setting<Texts>(file, "tokenizer.ggml.merges"), bpe.tokens);
  return std::make_shared<BpeTokenizer>(unspelt(std::move(bpe)));
}

}  // namespace

void put_tokenizer(Gguf& file, const PairedModel& model) {
  const auto* bpe = dynamic_cast<const BpeTokenizer*>(model.tokenizer.get());
  if (bpe != nullptr && !bpe->rules().prefix_space) {
    put_byte_pairs(file, *bpe, model.network->sizes().vocab_size);
    if (!model.end_tokens.empty()) {
      file.settings["tokenizer.ggml.bos_token_id"] = model.end_tokens[0];
      file.settings["tokenizer.ggml.eos_token_id"] = model.end_tokens[0];
    }
  } else {  // GGUF has no way to say it, so other programs can be given only the tokens' numbers
    file.settings["tokenizer.ggml.model"] = std::string("none");
    file.settings["gradus.tokenizer"] = model.tokenizer->serialise();
  }
  file.settings["gradus.end_tokens"] = model.end_tokens;
  if (!model.chat_template.empty()) file.settings["tokenizer.chat_template"] = model.chat_template;
}

PairedModel with_its_tokenizer(const Gguf& file, std::shared_ptr<nn::LanguageModel> network) {
  Numbers ends;
  for (const char* name : {"tokenizer.ggml.eos_token_id", "tokenizer.ggml.eot_token_id"}) {
    if (file.settings.contains(name)) ends.push_back(gguf_setting<int64_t>(file, name));
  }
  PairedModel model =
      paired(std::move(network), tokenizer_in(file), gguf_setting(file, "gradus.end_tokens", ends));
  model.chat_template = gguf_setting<std::string>(file, "tokenizer.chat_template", "");
  return model;
}

}  // namespace gradus::detail
