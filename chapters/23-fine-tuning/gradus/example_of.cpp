#include <gradus/conversations.hpp>

namespace gradus {

Example example_of(const Conversation& conversation, const ChatFormat& format) {
  if (conversation.empty()) throw ValueError("example_of: the conversation is empty");
  Conversation whole = conversation;
  if (whole[0].role != "system" && !format.system.empty()) {
    whole.insert(whole.begin(), {"system", format.system});
  }
  // EXERCISE: Lay out the turns of `whole`, noting which tokens the model itself would have to
  // | write. format.tokenizer->encode gives an answer's tokens. Then slide the targets by one.
  Tokens tokens;
  Tokens own;  // the same, but unmarked wherever the model would not be writing
  for (const Message& message : whole) {
    if (message.role == "assistant") {
      extend(tokens, format.opening("assistant"));
      own.resize(tokens.size(), unmarked);
      const Tokens words = format.tokenizer->encode(message.content);
      extend(tokens, words);
      extend(own, words);
      own.push_back(format.end_token);  // or it would never learn to stop
      extend(tokens, format.closing());
    } else {
      extend(tokens, format.turn(message));
    }
    own.resize(tokens.size(), unmarked);
  }
  return {{tokens.begin(), tokens.end() - 1}, {own.begin() + 1, own.end()}};
  // END EXERCISE
}

}  // namespace gradus
