#include <algorithm>
#include <bit>
#include <cstring>
#include <demo/corpus.hpp>
#include <demo/users_text.hpp>
#include <gradus/file_errors.hpp>
#include <gradus/next_token.hpp>
#include <gradus/progress.hpp>
#include <gradus/words.hpp>

namespace gradus::demo {

std::string_view prose_text();  // prose.txt, which the build embeds

namespace {

// There is about a token for each character, so an id gets no more bytes than it needs.
int bytes_for_id(const Tokenizer& tokenizer) {
  int bytes = 1;
  while ((tokenizer.vocab_size() - 1) >> (8 * bytes) != 0) ++bytes;
  return bytes;
}

// No dtype has two bytes, or three.
DType dtype_for(const Tokenizer& tokenizer) { return bytes_for_id(tokenizer) == 1 ? uint8 : int32; }

// A token has at least a byte of the text, unless it is a blank that was put before a passage.
int64_t most_tokens(const Text& text, const Tokenizer& tokenizer) {
  const auto* bpe = dynamic_cast<const BpeTokenizer*>(&tokenizer);
  const int64_t bytes = std::ssize(text.content);
  return bpe != nullptr && bpe->rules().prefix_space ? bytes + (bytes + 1) / 2 : bytes;
}

size_t longest_word(std::string_view text) {
  size_t longest = 0;
  for_each_word(text, [&](std::string_view word) { longest = std::max(longest, word.size()); });
  return longest;
}

// The ids are packed into the front of their array while the text is there, and spread out to fill
// it once the text has gone. The system lends memory only as it is first written to.
Array ids_of(Text text, const Tokenizer& tokenizer) {
  static_assert(std::endian::native == std::endian::little);  // an id's first bytes hold all of it
  const Array ids = empty({most_tokens(text, tokenizer)}, dtype_for(tokenizer));
  std::byte* places = ids.write<std::byte>();
  const int64_t packed = bytes_for_id(tokenizer);
  int64_t count = 0;
  detail::in_context("the model cannot read " + text.name, [&] {
    tokenizer.for_each_id(text.content, text.specials,
                          [&](int64_t id) { std::memcpy(places + packed * count++, &id, packed); });
  });
  std::string().swap(text.content);
  for (int64_t i = count - 1; i >= 0 && ids.dtype() == int32; --i) {
    int32_t id = 0;
    std::memcpy(&id, places + packed * i, packed);
    std::memcpy(places + sizeof id * i, &id, sizeof id);
  }
  return ids.narrow(0, 0, count);
}

}  // namespace

Text chosen_text(const Arguments& arguments) {
  return {arguments.text("--data", "the prose of Part I"), users_text(arguments, prose_text())};
}

double memory_for_text(const Text& text, const Tokenizer& tokenizer) {
  const bool merges = dynamic_cast<const BpeTokenizer*>(&tokenizer) != nullptr;
  const double tokens = most_tokens(text, tokenizer);
  const double to_encode = text.content.size() + tokens * bytes_for_id(tokenizer) +
                           (merges ? 70.0 * longest_word(text.content) : 0);  // in `apply_merges`
  return std::max(to_encode, tokens * item_size(dtype_for(tokenizer)));
}

Corpus split_text(Text text, const Tokenizer& tokenizer, double held_out_fraction) {
  const std::string name = text.name;
  const Array ids = ids_of(std::move(text), tokenizer);
  const int64_t count = ids.numel();
  const auto* narrow = ids.dtype() == uint8 ? ids.read<uint8_t>() : nullptr;
  const auto* wide = ids.dtype() == int32 ? ids.read<int32_t>() : nullptr;
  const auto bytes_at = [&](int64_t i) {
    return tokenizer.token(narrow != nullptr ? narrow[i] : wide[i]).size();
  };
  size_t bytes = 0;
  for (int64_t i = 0; i < count; ++i) bytes += bytes_at(i);
  int64_t cut = 0;
  size_t before_cut = 0;
  while (before_cut < before_last(held_out_fraction, bytes)) before_cut += bytes_at(cut++);
  if (count - cut < 2) {
    throw ValueError(
        "{} is too short: a loss needs 2 tokens, and only {} of its {} would be judged. Give more "
        "text, or a larger --held-out",
        name, count - cut, count);
  }
  const Tensor tokens = ids;
  return {.name = name,
          .training = tokens[slice(0, cut)],
          .held_out = tokens[slice(cut, count)],
          .bytes_to_guess = bytes - before_cut - bytes_at(cut)};
}

double loss_on_all(nn::LanguageModel& network, const Tensor& tokens, int64_t length) {
  const int64_t guesses = tokens.numel() - 1;
  const int64_t piece = length * std::max<int64_t>(1, 2048 / length);  // whole windows
  Progress progress("judging", guesses);
  double total = 0;
  for (int64_t start = 0; start < guesses; start += piece) {
    const int64_t stop = std::min(start + piece, guesses);
    total += text_loss(network, tokens[slice(start, stop + 1)], length) * (stop - start);
    progress.update(stop);
  }
  return total / guesses;
}

}  // namespace gradus::demo
