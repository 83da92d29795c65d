// How a conversation is laid out as one row of tokens. Ours is ChatML:
//
//   <|im_start|>user
//   Hello!<|im_end|>
//   <|im_start|>assistant
//   Hello! How can I help?<|im_end|>
#pragma once

#include <gradus/paired_model.hpp>

namespace gradus {

/// A row of tokens.
using Tokens = std::vector<int64_t>;

/// Adds `more` at the end of `tokens`.
inline void extend(Tokens& tokens, const Tokens& more) {
  tokens.insert(tokens.end(), more.begin(), more.end());
}

/// One turn of a conversation.
struct Message {
  std::string role;  ///< "system", "user" or "assistant"
  std::string content;
};

/// ChatML, in the tokens of one tokenizer.
struct ChatFormat {
  std::shared_ptr<const Tokenizer> tokenizer;
  int64_t start_token = 0;  ///< <|im_start|>
  int64_t end_token = 0;    ///< <|im_end|>
  std::string system{};  ///< what a conversation opens with unless it says otherwise, if anything

  /// What comes before the words of a turn: the start token, the role and a line end.
  Tokens opening(const std::string& role) const;
  /// What comes after them: the end token and a line end.
  Tokens closing() const;
  /// A whole turn. The text between its two markers is encoded in one piece, and stays text
  /// whatever it spells.
  Tokens turn(const Message& message) const;
};

/// The format of the model's `chat_template`. One that we lack is a `ValueError` with its name.
ChatFormat chat_format_of(const PairedModel& model);

/// The template in a model's folder, or "" if it has none.
std::string load_chat_template(const std::filesystem::path& folder);

}  // namespace gradus
