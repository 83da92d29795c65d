#include <gradus/error.hpp>
#include <gradus/heartbeat.hpp>
#include <gradus/words.hpp>

namespace gradus {

void for_each_word(std::string_view text, FunctionRef<void(std::string_view)> take) {
  for (detail::Heartbeat heartbeat; !text.empty(); heartbeat()) {
    const std::string_view word = text.substr(0, first_word_length(text));
    if (word.empty()) throw ValueError("for_each_word: a word cannot be empty");
    take(word);
    text.remove_prefix(word.size());
  }
}

void split_off_digits(std::string_view text, FunctionRef<void(std::string_view)> take) {
  detail::Heartbeat heartbeat;
  std::size_t start = 0;
  for (std::size_t end = 0; end < text.size(); heartbeat()) {
    const Character next = character_at(text, end);
    if (next.kind == CharacterKind::number) {
      take(text.substr(start, end - start));
      take(text.substr(end, next.length));
      start = end + next.length;
    }
    end += next.length;
  }
  take(text.substr(start));
}

}  // namespace gradus
