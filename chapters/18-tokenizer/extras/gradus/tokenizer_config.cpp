// The files that `transformers` keeps beside a vocabulary: tokenizer_config.json,
// added_tokens.json and special_tokens_map.json.
#include <algorithm>
#include <private/bpe_files.hpp>

namespace gradus::detail {

using nlohmann::json;

namespace {

class Configuring {
 public:
  explicit Configuring(SpeltBpe& bpe) : bpe_(bpe) {
    for (std::size_t i = 0; i < added().size(); ++i) places_.emplace(added()[i].spelling, i);
  }

  void read_rules(const json& config) {
    for (const char* name : {"add_bos_token", "add_eos_token", "split_special_tokens",
                             "do_lower_case", "auto_map", "fix_mistral_regex"}) {
      require_unset(config, name);
    }
    const bool prefix_space = flag_in(config, "add_prefix_space", bpe_.rules.prefix_space);
    if (is_whole() && prefix_space != bpe_.rules.prefix_space) {
      refuse_setting(config, "add_prefix_space", "the same as in tokenizer.json");
    }
    bpe_.rules.prefix_space = prefix_space;
    // With no tokenizer.json, only the class says how words are split.
    const json& kind = setting(config, "tokenizer_class");
    if (!is_whole() && !kind.is_null() && kind != "GPT2Tokenizer" && kind != "GPT2TokenizerFast") {
      refuse_setting(config, "tokenizer_class", "GPT2Tokenizer, or else a tokenizer.json");
    }
  }

  // {"50257": {"content": "<pad>", ...}}
  void read_tokens_by_id(const json& config) {
    for (const auto& item : setting(config, "added_tokens_decoder").items()) {
      const json id = json::parse(item.key(), nullptr, /*allow_exceptions=*/false);
      add(added_token_from(item.value(), id, false));
    }
  }

  // {"<pad>": 50257}
  void read_tokens_by_spelling(const json& ids) {
    for (const auto& item : ids.items()) {
      add(added_token_from({{"content", item.key()}}, item.value(), false));
    }
  }

  // {"pad_token": "<pad>", "extra_special_tokens": ["<user>"]}
  void read_special_tokens(const json& config) {
    for (const char* role : {"bos_token", "eos_token", "unk_token", "sep_token", "pad_token",
                             "cls_token", "mask_token"}) {
      if (!setting(config, role).is_null()) make_special(role, config[role]);
    }
    for (const char* role : {"additional_special_tokens", "extra_special_tokens"}) {
      for (const json& entry : setting(config, role)) make_special(role, entry);
    }
  }

 private:
  // Whether it came from tokenizer.json, which leaves nothing to infer.
  [[nodiscard]] bool is_whole() const { return !bpe_.rules.infer_specials; }
  std::vector<AddedToken>& added() { return bpe_.rules.added; }

  void add(const AddedToken& token) {
    const auto [place, is_new] = places_.emplace(token.spelling, added().size());
    if (is_new) added().push_back(token);
    if (added()[place->second].id == token.id) return;
    throw FileError("it gives {} the id {}, and another file gives it {}", excerpt(token.spelling),
                    token.id, added()[place->second].id);
  }

  // The entry is a spelling, or an added token's settings without its id.
  void make_special(const char* role, const json& entry) {
    const json plain = {{"content", entry.is_string() ? entry : json()}};
    const json& settings = entry.is_string() ? plain : entry;
    const std::string spelling = in_context(role, [&] { return text_in(settings, "content"); });
    if (!places_.contains(spelling)) {
      const auto found = std::find(bpe_.tokens.begin(), bpe_.tokens.end(), spelling);
      if (found == bpe_.tokens.end()) {
        throw FileError("its {} {} is not in the vocabulary", role, excerpt(spelling));
      }
      add(added_token_from(settings, static_cast<std::size_t>(found - bpe_.tokens.begin()), true));
    }
    added()[places_[spelling]].special = true;
  }

  SpeltBpe& bpe_;
  std::map<std::string, std::size_t> places_;  // in `added()`, by spelling
};

}  // namespace

void apply_configuration(const std::filesystem::path& folder, SpeltBpe& bpe) {
  Configuring configuring(bpe);
  const auto read = [&](const char* name, void (Configuring::*step)(const json&)) {
    const std::filesystem::path path = folder / name;
    if (!is_there(path)) return;
    const json file = read_json_object(path);
    in_context("cannot read " + path.string(), [&] { (configuring.*step)(file); });
  };
  read("tokenizer_config.json", &Configuring::read_rules);
  read("tokenizer_config.json", &Configuring::read_tokens_by_id);
  read("added_tokens.json", &Configuring::read_tokens_by_spelling);
  read("tokenizer_config.json", &Configuring::read_special_tokens);
  read("special_tokens_map.json", &Configuring::read_special_tokens);
}

}  // namespace gradus::detail
