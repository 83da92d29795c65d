// A conversation with a language model.
#pragma once

#include <deque>
#include <gradus/chat_format.hpp>
#include <gradus/sampling.hpp>

namespace gradus {

/// How a conversation starts, and how long it can grow.
struct ChatOptions {
  std::optional<std::string> system{};  ///< in place of the model's own first line; "" for none
  int64_t context = 0;  ///< the most tokens to remember; 0 for all that the model can
};

/// Hears each piece of an answer as it is written, and returns whether to go on. It may be empty.
using OnText = std::function<bool(std::string_view piece)>;

/// The model reads each token once, and keeps its cache from one turn to the next. When the context
/// fills, it forgets the oldest exchanges, each whole, and never the system's line.
class Chat {
 public:
  explicit Chat(PairedModel model, const ChatOptions& options = {});
  /// Like its cache, it can be moved but not copied.
  Chat(Chat&&) = default;

  /// Says `text`, and returns the answer. If it throws, `text` was never said.
  std::string reply(const std::string& text, const GenerateOptions& options = {.max_tokens = 512},
                    const OnText& on_text = {});

  /// All that it remembers.
  Tokens tokens() const;
  /// How many exchanges it has had to forget.
  int64_t forgotten() const { return forgotten_; }
  /// Whether the last answer was stopped before the model had ended it.
  bool was_cut_short() const { return cut_short_; }

 private:
  std::string write_answer(const GenerateOptions& options, const OnText& on_text);
  bool make_room();
  Tensor read_on();
  bool ends_turn(int64_t token) const;

  PairedModel model_;
  ChatFormat format_;
  int64_t context_;
  Tokens system_;
  std::deque<Tokens> exchanges_;  // each is a question and its answer
  GPTCache cache_;
  int64_t forgotten_ = 0;
  bool cut_short_ = false;
};

}  // namespace gradus
