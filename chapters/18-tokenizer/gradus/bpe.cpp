#include <fmt/format.h>

#include <algorithm>
#include <gradus/file_errors.hpp>
#include <gradus/heartbeat.hpp>
#include <gradus/tokenizer.hpp>
#include <gradus/words.hpp>

namespace gradus {
namespace {

using detail::excerpt;

bool is_visible(char c) { return c > ' ' && c <= '~'; }

// Merges stay inside a word, so a marker of several words is not mistaken for their work.
bool can_be_special(std::string_view token) {
  return std::all_of(token.begin(), token.end(), is_visible) && split_words(token).size() > 1;
}

// About what `learn_merges` takes for a word.
int64_t memory_for(std::string_view word) { return 150 + 100 * std::ssize(word); }

// Each different word once. Their order has no effect on what is learnt.
std::vector<CountedWord> count_words(std::string_view text, const BpeOptions& options) {
  std::unordered_map<std::string_view, int64_t> counts;
  int64_t room = options.memory;
  const auto count_word = [&](std::string_view word) {
    if (const auto found = counts.find(word); found != counts.end()) {
      ++found->second;
    } else if (memory_for(word) <= room) {
      room -= memory_for(word);
      counts.emplace(word, 1);
    }
  };
  std::vector<AddedToken> specials;
  for (const std::string& special : options.special_tokens) specials.push_back({0, special});
  detail::AddedTokenFinder(specials).split(
      text, Specials::as_tokens,
      [&](std::string_view passage) { for_each_word(passage, count_word); }, [](int64_t) {});

  std::vector<CountedWord> words;
  detail::Heartbeat heartbeat;
  for (const auto& [word, count] : counts) {
    words.push_back({{}, count});
    for (const unsigned char byte : word) words.back().ids.push_back(byte);
    heartbeat();
  }
  return words;
}

void check_training(int64_t vocab_size, const std::vector<std::string>& specials) {
  if (vocab_size < 256 + std::ssize(specials)) {
    throw ValueError("train: a vocabulary of {} has no room for 256 bytes and {} special tokens",
                     vocab_size, specials.size());
  }
  for (const std::string& special : specials) {
    if (!can_be_special(special)) {
      throw ValueError(
          "train: {} cannot be a special token. Use ASCII without spaces, in brackets: <|end|>",
          excerpt(special));
    }
  }
}

bool has_lower_id(const AddedToken& a, const AddedToken& b) { return a.id < b.id; }

std::vector<bool> ids_among(const std::vector<AddedToken>& tokens, int64_t vocab_size) {
  std::vector<bool> among(vocab_size);
  for (const AddedToken& token : tokens) among[token.id] = true;
  return among;
}

// A place where a word ends whatever is put before `text`: between a visible character and a blank.
std::size_t sure_end_of_word(std::string_view text) {
  const auto ends_word = [](char c, char next) { return is_visible(c) && next == ' '; };
  const auto last = std::adjacent_find(text.begin(), text.end(), ends_word);
  return last == text.end() ? text.size() : last - text.begin() + 1;
}

}  // namespace

BpeTokenizer BpeTokenizer::train(std::string_view text, int64_t vocab_size,
                                 const BpeOptions& options) {
  const std::vector<std::string>& specials = options.special_tokens;
  check_training(vocab_size, specials);
  std::vector<std::string> tokens(256);
  for (int byte = 0; byte < 256; ++byte) tokens[byte] = static_cast<char>(byte);

  std::vector<TokenPair> merges;
  const auto learnt = [&](TokenPair pair, int64_t count) {
    const std::string& left = tokens[pair.first];
    const std::string& right = tokens[pair.second];
    if (options.on_merge) options.on_merge({std::ssize(tokens), left, right, count});
    tokens.push_back(left + right);
    merges.push_back(pair);
  };
  learn_merges(count_words(text, options), 256, vocab_size - std::ssize(specials), learnt);
  tokens.insert(tokens.end(), specials.begin(), specials.end());
  return {std::move(tokens), std::move(merges)};
}

BpeTokenizer::BpeTokenizer(std::vector<std::string> tokens, std::vector<TokenPair> merges,
                           BpeRules rules)
    : merges_(std::move(merges)), rules_(std::move(rules)) {
  if (rules_.prefix_space && rules_.single_digits) {
    throw ValueError("add_prefix_space cannot go with a split at each digit");
  }
  tokens_ = std::move(tokens);
  append_added_tokens();
  find_specials(index_bytes_and_merges());
  finder_ = detail::AddedTokenFinder(rules_.added);
}

void BpeTokenizer::append_added_tokens() {
  std::stable_sort(rules_.added.begin(), rules_.added.end(), has_lower_id);
  for (const AddedToken& added : rules_.added) {
    if (added.id == vocab_size()) tokens_.push_back(added.spelling);
    if (added.id < 0 || added.id >= vocab_size() || tokens_[added.id] != added.spelling) {
      throw ValueError("the added token {} has id {}, which is another's or leaves a gap",
                       excerpt(added.spelling), added.id);
    }
  }
}

// Returns which tokens are a byte, or made by a merge.
std::vector<bool> BpeTokenizer::index_bytes_and_merges() {
  // An added token may repeat the bytes of another, and is then not the one that merges make.
  const std::vector<bool> is_added = ids_among(rules_.added, vocab_size());
  std::unordered_map<std::string_view, int64_t> ids;
  for (int64_t id = 0; id < vocab_size(); ++id) {
    if (is_added[id] || ids.emplace(tokens_[id], id).second) continue;
    throw ValueError("the vocabulary has {} twice", excerpt(tokens_[id]));
  }
  for (const AddedToken& added : rules_.added) ids.emplace(added.spelling, added.id);

  std::vector<bool> is_ordinary(tokens_.size());
  const auto ordinary_id = [&](const std::string& bytes) -> int64_t {
    const auto found = ids.find(bytes);
    if (found == ids.end()) return -1;
    is_ordinary[found->second] = true;
    return found->second;
  };
  for (int byte = 0; byte < 256; ++byte) byte_ids_[byte] = ordinary_id({static_cast<char>(byte)});
  for (const TokenPair& pair : merges_) {
    const int64_t rank = std::ssize(merge_of_);
    const std::string bytes = token(pair.first) + token(pair.second);
    const int64_t id = ordinary_id(bytes);
    if (id < 0) {
      throw ValueError("the vocabulary lacks {}, made by merge {}", excerpt(bytes), rank + 1);
    }
    const bool is_new = merge_of_.emplace(pair, Merge{rank, id}).second;
    if (!is_new) throw ValueError("merge {} repeats an earlier one", rank + 1);
  }
  return is_ordinary;
}

void BpeTokenizer::find_specials(const std::vector<bool>& is_ordinary) {
  is_plain_ = !rules_.prefix_space && !rules_.single_digits;
  const std::vector<bool> is_added = ids_among(rules_.added, vocab_size());
  for (int64_t id = 0; id < vocab_size(); ++id) {
    if (is_ordinary[id] || is_added[id]) continue;
    if (!rules_.infer_specials) {
      is_plain_ = false;
    } else if (can_be_special(tokens_[id])) {
      rules_.added.push_back({id, tokens_[id]});
    } else {
      throw ValueError("no merge makes token {}, {}. Are the merges cut short, or from elsewhere?",
                       id, excerpt(tokens_[id]));
    }
  }
  std::sort(rules_.added.begin(), rules_.added.end(), has_lower_id);
  for (const AddedToken& added : rules_.added) {
    if (added.special) specials_.push_back(added.spelling);
    is_plain_ = is_plain_ && added.special && !is_ordinary[added.id] &&
                can_be_special(added.spelling) && added.late == rules_.added[0].late;
  }
}

std::vector<int64_t> BpeTokenizer::encode(std::string_view text) const {
  return list_ids(text, Specials::as_text);
}

std::vector<int64_t> BpeTokenizer::encode_with_specials(std::string_view text) const {
  return list_ids(text, Specials::as_tokens);
}

void BpeTokenizer::for_each_id(std::string_view text, Specials specials,
                               FunctionRef<void(int64_t)> take) const {
  const auto words = [&](std::string_view part) { encode_words(part, take); };
  const auto passage = [&](std::string_view part) {
    if (rules_.single_digits) return split_off_digits(part, words);
    if (!rules_.prefix_space || part.starts_with(' ')) return words(part);
    const std::size_t end = sure_end_of_word(part);  // so as not to copy all of a long passage
    words(std::string(" ").append(part.substr(0, end)));
    words(part.substr(end));
  };
  finder_.split(text, specials, passage, take);
}

void BpeTokenizer::encode_words(std::string_view text, FunctionRef<void(int64_t)> take) const {
  detail::Heartbeat heartbeat;
  const auto find = [&](TokenPair pair) {
    heartbeat();
    const auto found = merge_of_.find(pair);
    return found == merge_of_.end() ? nullptr : &found->second;
  };
  std::vector<int64_t> bytes;
  for_each_word(text, [&](std::string_view word) {
    bytes.clear();
    for (const unsigned char byte : word) bytes.push_back(id_of_byte(byte));
    for (const int64_t id : apply_merges(bytes, find)) take(id);
  });
}

int64_t BpeTokenizer::id_of_byte(unsigned char byte) const {
  if (byte_ids_[byte] >= 0) return byte_ids_[byte];
  throw ValueError("encode: the text has the byte {}, for which this vocabulary has no token",
                   fmt::format("0x{:02X}", byte));
}

int64_t BpeTokenizer::special_id(std::string_view spelling) const {
  for (const AddedToken& added : rules_.added) {
    if (added.special && added.spelling == spelling) return added.id;
  }
  throw ValueError("special_id: {} is not one of this tokenizer's {} special tokens",
                   excerpt(spelling), specials_.size());
}

}  // namespace gradus
