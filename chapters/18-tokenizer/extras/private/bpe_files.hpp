// The steps between a BpeTokenizer and its files. What is wrong with a file is an Error.
#pragma once

#include <gradus/tokenizer.hpp>
#include <private/json_files.hpp>

namespace gradus::detail {

// A tokenizer as its files have it, with the bytes still spelt in GPT-2's alphabet.
struct SpeltBpe {
  std::vector<std::string> tokens;  // in order of id
  std::vector<TokenPair> merges;
  BpeRules rules;
};

// vocabulary_files.cpp: what vocab.json and merges.txt hold.
SpeltBpe spelt(const BpeTokenizer& bpe);
BpeTokenizer unspelt(SpeltBpe bpe);
nlohmann::json vocab_to_json(const SpeltBpe& bpe);
std::string merges_to_text(const SpeltBpe& bpe);
std::vector<std::string> tokens_from_json(const nlohmann::json& vocab);
SpeltBpe from_vocab_and_merges(const nlohmann::json& vocab, std::string_view merges);

// tokenizer_json.cpp
nlohmann::json to_tokenizer_json(const SpeltBpe& bpe);
SpeltBpe from_tokenizer_json(const nlohmann::json& file);
// An added token's settings, as both tokenizer.json and tokenizer_config.json write them.
AddedToken added_token_from(const nlohmann::json& entry, const nlohmann::json& id, bool special);

// tokenizer_config.cpp: obeys the files that `transformers` keeps beside the vocabulary.
void apply_configuration(const std::filesystem::path& folder, SpeltBpe& bpe);

}  // namespace gradus::detail
