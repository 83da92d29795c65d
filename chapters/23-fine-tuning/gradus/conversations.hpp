// Conversations to learn from.
#pragma once

#include <gradus/chat_format.hpp>

namespace gradus {

/// Turns in the order in which they were said.
using Conversation = std::vector<Message>;

/// The conversations in JSON Lines, where each line is `{"messages": [{"role": …, "content": …}]}`
/// or `{"prompt": …, "completion": …}`. A JSON list of those will do too. Anything else, such as
/// a conversation with no answer, is a `FileError` with the `source` and the line.
std::vector<Conversation> parse_conversations(const std::string& text, const std::string& source);

/// The target of a position that is not to be learned from. It is `cross_entropy`'s too.
inline constexpr int64_t unmarked = -100;

/// Tokens to read, and what the model should guess after each. The two have one length.
struct Example {
  Tokens inputs;
  Tokens targets;

  /// How many of the targets are not `unmarked`.
  int64_t marked() const;
};

/// The conversation's tokens but the last, with the format's system line first unless it has one of
/// its own. The targets are the tokens one later where those are an assistant's words, or the end
/// token after them, and `unmarked` elsewhere. An assistant's turn is its `opening`, its words
/// encoded by themselves, and the `closing`, just as in a chat.
Example example_of(const Conversation& conversation, const ChatFormat& format);

/// The example in consecutive pieces of up to `length` positions, less any with nothing marked.
std::vector<Example> in_windows(const Example& example, int64_t length);

}  // namespace gradus
