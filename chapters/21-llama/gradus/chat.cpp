#include <algorithm>
#include <gradus/chat.hpp>
#include <gradus/evaluating.hpp>

namespace gradus {

Chat::Chat(PairedModel model, const ChatOptions& options)
    : model_(std::move(model)),
      format_(chat_format_of(model_)),
      context_(options.context != 0 ? options.context : model_.context()) {
  if (context_ < 1 || context_ > model_.context()) {
    throw ValueError("chat: the context must be from 1 to {}, not {}", model_.context(), context_);
  }
  const std::string system = options.system.value_or(format_.system);
  if (!system.empty()) system_ = format_.turn({"system", system});
}

Tokens Chat::tokens() const {
  Tokens all = system_;
  for (const Tokens& exchange : exchanges_) extend(all, exchange);
  return all;
}

std::string Chat::reply(const std::string& text, const GenerateOptions& options,
                        const OnText& on_text) {
  options.sampling.validate();
  if (options.max_tokens < 0) throw ValueError("chat: max_tokens cannot be {}", options.max_tokens);
  Tokens question = format_.turn({"user", text});
  extend(question, format_.opening("assistant"));
  if (const int64_t needed = std::ssize(system_) + std::ssize(question); needed > context_) {
    throw ValueError(
        "the message is too long: with the system's line it takes {} tokens, and the "
        "context holds {}",
        needed, context_);
  }
  exchanges_.push_back(question);
  try {
    std::string answer = write_answer(options, on_text);
    extend(exchanges_.back(), format_.closing());
    return answer;
  } catch (...) {
    exchanges_.pop_back();
    cache_.clear();
    throw;
  }
}

std::string Chat::write_answer(const GenerateOptions& options, const OnText& on_text) {
  const detail::Evaluating evaluating(*model_.network);
  Generator generator(options.sampling.temperature > 0 ? options.seed : Seed(0));
  TextStream stream(*model_.tokenizer);
  std::string answer;
  const auto say = [&](const std::string& piece) {
    answer += piece;
    return !on_text || on_text(piece);
  };
  cut_short_ = true;
  for (int64_t written = 0; written < options.max_tokens && make_room(); ++written) {
    const int64_t token =
        pick_token(next_token_chances(read_on(), options.sampling), generator.uniform());
    cut_short_ = token != options.end_token && !ends_turn(token);
    if (!cut_short_) break;
    exchanges_.back().push_back(token);
    const bool is_padding = token >= model_.tokenizer->vocab_size();
    if (!say(is_padding ? "" : stream.push(token))) break;
  }
  if (!stream.waiting().empty()) say(stream.finish());
  return answer;
}

// The logits after the last token, for which the model reads only what its cache has not seen.
Tensor Chat::read_on() {
  const Tokens all = tokens();
  const Tokens unread(all.begin() + remembered(cache_), all.end());
  return model_.network->next_logits(array(unread).unsqueeze(0), &cache_)[0];
}

// Returns false if the newest exchange fills the context by itself.
bool Chat::make_room() {
  int64_t length = std::ssize(tokens());
  if (length <= context_) return true;
  // Forgetting moves every later token, which must then be read again. So forget plenty at once.
  for (; exchanges_.size() > 1 && length > context_ / 2; ++forgotten_) {
    length -= std::ssize(exchanges_.front());
    exchanges_.pop_front();
  }
  cache_.clear();
  return length <= context_;
}

bool Chat::ends_turn(int64_t token) const {
  const Tokens& ends = model_.end_tokens;
  return token == format_.end_token || std::count(ends.begin(), ends.end(), token) > 0;
}

}  // namespace gradus
