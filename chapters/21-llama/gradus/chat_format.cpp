#include <gradus/chat_format.hpp>

namespace gradus {

Tokens ChatFormat::opening(const std::string& role) const {
  // EXERCISE: tokenizer->encode(text) gives the tokens of a text, and extend joins two rows.
  Tokens tokens = {start_token};
  extend(tokens, tokenizer->encode(role + "\n"));
  return tokens;
  // END EXERCISE
}

Tokens ChatFormat::closing() const {
  // EXERCISE: The marker, and then a line end.
  Tokens tokens = {end_token};
  extend(tokens, tokenizer->encode("\n"));
  return tokens;
  // END EXERCISE
}

Tokens ChatFormat::turn(const Message& message) const {
  // EXERCISE: Only you may put a marker in, and never the message.
  Tokens tokens = {start_token};
  extend(tokens, tokenizer->encode(message.role + "\n" + message.content));
  extend(tokens, closing());
  return tokens;
  // END EXERCISE
}

}  // namespace gradus
