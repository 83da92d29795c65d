// Hugging Face's tokenizer.json, which describes a tokenizer as a row of parts. Each part is either
// reproduced or refused by name. `truncation` and `padding` shape batches, and are not read.
#include <private/bpe_files.hpp>

namespace gradus::detail {

using nlohmann::json;

namespace {

// The steps of a part: none, itself, or those that a "Sequence" lists under the name `list`.
std::vector<const json*> steps_of(const json& part, const std::string& list) {
  if (part.is_null()) return {};
  if (setting(part, "type") != "Sequence" || !setting(part, list).is_array()) return {&part};
  std::vector<const json*> steps;
  for (const json& step : part[list]) steps.push_back(&step);
  return steps;
}

[[noreturn]] void refuse_step(const std::string& part, const json& step, std::string_view wanted) {
  const std::string type = in_context("in its " + part, [&] { return text_in(step, "type"); });
  throw FileError("its {} has {}, and Gradus needs {}", part, excerpt(type), wanted);
}

void read_splitting(const json& file, BpeRules& rules) {
  const char* wanted = "ByteLevel, with at most Digits before it";
  const auto steps = steps_of(setting(file, "pre_tokenizer"), "pretokenizers");
  if (steps.empty()) refuse_setting(file, "pre_tokenizer", wanted);
  for (const json* step : steps) {
    if (step == steps.back() && setting(*step, "type") == "ByteLevel") {
      require_setting(*step, "use_regex", true);
      rules.prefix_space = flag_in(*step, "add_prefix_space", true);
    } else if (step != steps.back() && setting(*step, "type") == "Digits") {
      rules.single_digits = flag_in(*step, "individual_digits", false);
      if (!rules.single_digits) refuse_setting(*step, "individual_digits", "true");
    } else {
      refuse_step("pre_tokenizer", *step, wanted);
    }
  }
}

bool adds_no_token(const json& step) {
  const json& single = setting(step, "single");  // the template for one text
  return setting(step, "type") == "ByteLevel" ||
         (single.is_array() && single.size() == 1 && single[0].contains("Sequence"));
}

void require_idle_parts(const json& file) {
  for (const json* step : steps_of(setting(file, "normalizer"), "normalizers")) {
    refuse_step("normalizer", *step, "none");
  }
  for (const json* step : steps_of(setting(file, "post_processor"), "processors")) {
    if (!adds_no_token(*step)) refuse_step("post_processor", *step, "one that adds no token");
  }
  for (const json* step : steps_of(setting(file, "decoder"), "decoders")) {
    if (setting(*step, "type") != "ByteLevel") refuse_step("decoder", *step, "ByteLevel");
  }
}

// A merge is ["a", "b"] or "a b".
std::array<std::string, 2> halves_of(const json& merge, std::size_t number) {
  if (merge.is_array() && merge.size() == 2 && merge[0].is_string() && merge[1].is_string()) {
    return {merge[0].get<std::string>(), merge[1].get<std::string>()};
  }
  const std::string both = merge.is_string() ? merge.get<std::string>() : "";
  const std::size_t blank = both.find(' ');
  if (blank == std::string::npos) throw FileError("merge {} is not two tokens", number);
  return {both.substr(0, blank), both.substr(blank + 1)};
}

std::vector<TokenPair> merges_in(const json& model) {
  if (!setting(model, "merges").is_array()) refuse_setting(model, "merges", "a list");
  std::vector<TokenPair> merges;
  const auto id_of = [&](const std::string& half) {
    const json& id = setting(model["vocab"], half);
    if (!id.is_null()) return id.get<int64_t>();
    throw FileError("merge {} has {}, which is not in the vocabulary", merges.size() + 1,
                    excerpt(half));
  };
  for (const json& merge : model["merges"]) {
    const auto halves = halves_of(merge, merges.size() + 1);
    merges.emplace_back(id_of(halves[0]), id_of(halves[1]));
  }
  return merges;
}

json byte_level(bool prefix_space) {
  return {{"type", "ByteLevel"},
          {"add_prefix_space", prefix_space},
          {"trim_offsets", true},
          {"use_regex", true}};
}

}  // namespace

AddedToken added_token_from(const json& entry, const json& id, bool special) {
  const std::string spelling = text_in(entry, "content");
  return in_context("the added token " + excerpt(spelling), [&] {
    if (!id.is_number_unsigned()) throw FileError("it has no id");
    for (const char* name : {"single_word", "lstrip", "rstrip"}) require_unset(entry, name);
    special = flag_in(entry, "special", special);
    return AddedToken{id.get<int64_t>(), spelling, special, flag_in(entry, "normalized", !special)};
  });
}

SpeltBpe from_tokenizer_json(const json& file) {
  const json& model = setting(file, "model");
  if (!model.is_object() || (model.contains("type") && model["type"] != "BPE")) {
    refuse_setting(file, "model", "BPE");
  }
  for (const char* name : {"dropout", "continuing_subword_prefix", "end_of_word_suffix",
                           "byte_fallback", "ignore_merges"}) {
    require_unset(model, name);
  }
  SpeltBpe bpe{{}, {}, {.infer_specials = false}};
  read_splitting(file, bpe.rules);
  require_idle_parts(file);
  bpe.tokens = tokens_from_json(setting(model, "vocab"));  // first, since it checks the ids
  bpe.merges = merges_in(model);
  for (const json& entry : setting(file, "added_tokens")) {
    bpe.rules.added.push_back(added_token_from(entry, setting(entry, "id"), false));
  }
  return bpe;
}

json to_tokenizer_json(const SpeltBpe& bpe) {
  json added = json::array();
  for (const AddedToken& token : bpe.rules.added) {
    added.push_back({{"id", token.id},
                     {"content", token.spelling},
                     {"special", token.special},
                     {"normalized", token.late},
                     {"single_word", false},
                     {"lstrip", false},
                     {"rstrip", false}});
  }
  json merges = json::array();
  for (const auto& [left, right] : bpe.merges) {
    merges.push_back(bpe.tokens[left] + " " + bpe.tokens[right]);
  }
  json splitting = byte_level(bpe.rules.prefix_space);
  if (bpe.rules.single_digits) {
    const json digits = {{"type", "Digits"}, {"individual_digits", true}};
    splitting = {{"type", "Sequence"}, {"pretokenizers", json::array({digits, splitting})}};
  }
  return {{"version", "1.0"},
          {"added_tokens", added},
          {"pre_tokenizer", splitting},
          {"decoder", byte_level(false)},
          {"model", {{"type", "BPE"}, {"vocab", vocab_to_json(bpe)}, {"merges", merges}}}};
}

}  // namespace gradus::detail
