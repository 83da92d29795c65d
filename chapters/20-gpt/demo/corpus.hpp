// A text as tokens, split in two, and a model's loss on it.
#pragma once

#include <demo/arguments.hpp>
#include <demo/chosen_model.hpp>

namespace gradus::demo {

struct Text {
  std::string name;  // for messages
  std::string content;
  Specials specials = Specials::as_tokens;  // the markers in a user's own text are meant
};

// How many of so many `bytes` come before the last `fraction` of them.
inline size_t before_last(double fraction, size_t bytes) {
  return static_cast<size_t>((1 - fraction) * static_cast<double>(bytes));
}

// The file that --data names, or else the book's own prose.
Text chosen_text(const Arguments& arguments);

// The start of a text, to learn from, and its end, to judge by.
struct Corpus {
  std::string name;
  Tensor training;        // [N]
  Tensor held_out;        // [M]
  size_t bytes_to_guess;  // in the held-out tokens, but for the first, which is given
};

// The most bytes that the text and its tokens will take.
double memory_for_text(const Text& text, const Tokenizer& tokenizer);

// It uses the text up, to make room for the tokens.
Corpus split_text(Text text, const Tokenizer& tokenizer, double held_out_fraction);

// `text_loss`, with a progress bar.
double loss_on_all(nn::LanguageModel& network, const Tensor& tokens, int64_t length);

}  // namespace gradus::demo
