// From text to the whole numbers that a model reads, and back.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <gradus/added_tokens.hpp>
#include <gradus/merges.hpp>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace gradus {

/// A vocabulary is a list of strings, its *tokens*, and a token's id is its place in the list.
/// Tokenizers differ in how they cut a text into tokens. Threads may share one.
class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  /// The ids of tokens that spell `text`.
  virtual std::vector<int64_t> encode(std::string_view text) const = 0;
  /// Hands on the ids one at a time, for a text so long that a list of them would be a burden.
  virtual void for_each_id(std::string_view text, Specials specials,
                           FunctionRef<void(int64_t)> take) const;
  /// The tokens' bytes, end to end, which need not be UTF-8: to show them, use a `TextStream`.
  std::string decode(std::span<const int64_t> ids) const;
  /// The bytes of one token. Like `decode`, it throws IndexError if there is no such id.
  const std::string& token(int64_t id) const;
  int64_t vocab_size() const { return std::ssize(tokens_); }

  /// Writes the files that `load_tokenizer` reads, making the folder if need be.
  virtual void save(const std::filesystem::path& folder) const = 0;
  /// The whole tokenizer as UTF-8 text for `parse_tokenizer`, to keep in a checkpoint's notes.
  virtual std::string serialise() const = 0;

 protected:
  std::vector<int64_t> list_ids(std::string_view text, Specials specials) const;

  std::vector<std::string> tokens_;
};

/// One token for each character.
class CharTokenizer : public Tokenizer {
 public:
  /// The vocabulary is the characters of `text`, sorted. It must be UTF-8, and not empty.
  explicit CharTokenizer(std::string_view text);

  /// A character outside the vocabulary is a ValueError that names it, its line and its column.
  std::vector<int64_t> encode(std::string_view text) const override;
  void for_each_id(std::string_view text, Specials specials,
                   FunctionRef<void(int64_t)> take) const override;
  /// Writes characters.json.
  void save(const std::filesystem::path& folder) const override;
  std::string serialise() const override;

 private:
  std::u32string characters_;
};

/// One step of training, as `BpeOptions::on_merge` hears of it. The views last only for the call.
struct MergeReport {
  int64_t id;  // of the new token
  std::string_view left;
  std::string_view right;
  int64_t count;  // of the pair, in the text as it stood
};

struct BpeOptions {
  /// Markers such as "<|endoftext|>", which take the last ids. Training skips them in the text.
  /// Each is ASCII without spaces, and more than one word, so that no merge can make it.
  std::vector<std::string> special_tokens{};
  std::function<void(const MergeReport&)> on_merge{};
  /// About the most bytes that training may take. Once the different words of the text fill them,
  /// new ones are passed over, and those already met go on being counted.
  int64_t memory = std::numeric_limits<int64_t>::max();
};

/// What a published tokenizer may do beside its merges. By default it does as GPT-2's does.
struct BpeRules {
  /// Their ids are in the vocabulary, or follow on from it.
  std::vector<AddedToken> added{};
  /// Any other token that is neither a byte nor made by a merge is special. Else no text gives it.
  bool infer_specials = true;
  /// A blank is put before each passage that starts without one.
  bool prefix_space = false;
  /// Each digit is a word.
  bool single_digits = false;
};

/// Byte-pair encoding, as in GPT-2. Training makes every byte a token, so that any string at
/// all can be encoded.
class BpeTokenizer : public Tokenizer {
 public:
  /// Learns `vocab_size` tokens, counting the 256 bytes and the special tokens, or fewer if no
  /// pair is left that occurs twice. Byte b has id b, and merge i makes id 256 + i.
  static BpeTokenizer train(std::string_view text, int64_t vocab_size,
                            const BpeOptions& options = {});
  /// Reads tokenizer.json or, if there is none, vocab.json and merges.txt, together with what the
  /// files of `transformers` add to them. Throws FileError, also for a setting that we cannot obey.
  static BpeTokenizer load(const std::filesystem::path& folder);

  /// `merges` are pairs of ids, the earliest first. Throws ValueError if the three do not fit.
  BpeTokenizer(std::vector<std::string> tokens, std::vector<TokenPair> merges, BpeRules rules = {});

  /// Never gives a special token: "<|endoftext|>" in the text is thirteen ordinary characters.
  /// A byte that a published vocabulary lacks is a ValueError.
  std::vector<int64_t> encode(std::string_view text) const override;
  /// The same, except that a special token's spelling becomes that token.
  std::vector<int64_t> encode_with_specials(std::string_view text) const;
  void for_each_id(std::string_view text, Specials specials,
                   FunctionRef<void(int64_t)> take) const override;

  const std::vector<std::string>& special_tokens() const { return specials_; }
  /// The id of a special token. Throws ValueError if there is none with this spelling.
  int64_t special_id(std::string_view spelling) const;
  const std::vector<TokenPair>& merges() const { return merges_; }
  /// Its `added` are in order of id, and include those that were inferred.
  const BpeRules& rules() const { return rules_; }

  /// Writes tokenizer.json, and also vocab.json and merges.txt if those two can say all.
  void save(const std::filesystem::path& folder) const override;
  std::string serialise() const override;

 private:
  void append_added_tokens();
  std::vector<bool> index_bytes_and_merges();
  void find_specials(const std::vector<bool>& is_ordinary);
  void encode_words(std::string_view text, FunctionRef<void(int64_t)> take) const;
  int64_t id_of_byte(unsigned char byte) const;

  std::array<int64_t, 256> byte_ids_{};  // -1 for one that is missing
  std::vector<TokenPair> merges_;
  PairMap<Merge> merge_of_;
  std::vector<std::string> specials_;
  BpeRules rules_;
  detail::AddedTokenFinder finder_;
  bool is_plain_ = true;  // whether the tokens and the merges imply the rules
};

/// Whichever kind of tokenizer was saved in `folder`. Throws FileError.
std::unique_ptr<Tokenizer> load_tokenizer(const std::filesystem::path& folder);
/// The tokenizer whose `serialise` gave `text`. Throws FileError.
std::unique_ptr<Tokenizer> parse_tokenizer(std::string_view text);

/// Decodes tokens as they arrive, although a token may end in the middle of a character.
/// All that it returns is UTF-8: a broken character becomes U+FFFD, the replacement character.
class TextStream {
 public:
  /// The tokenizer must outlive the stream.
  explicit TextStream(const Tokenizer& tokenizer, std::string waiting = "")
      : tokenizer_(&tokenizer), waiting_(std::move(waiting)) {}
  explicit TextStream(const Tokenizer&&, std::string = "") = delete;

  /// The characters that this token completes, which may be none.
  std::string push(int64_t token);
  /// Gives up on any character that is still unfinished. The stream can then be used afresh.
  std::string finish();
  /// The bytes that it holds back.
  const std::string& waiting() const { return waiting_; }

 private:
  const Tokenizer* tokenizer_;
  std::string waiting_;
};

}  // namespace gradus
