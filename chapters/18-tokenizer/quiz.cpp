// Pencil questions on tokenizers.
#include <demo/quiz.hpp>
#include <gradus/tokenizer.hpp>
#include <gradus/words.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

std::string one_of(const std::vector<std::string>& choices) {
  return choices[pick(0, std::ssize(choices) - 1)];
}

Question character_ids() {
  const std::string text = one_of({"banana", "letter", "tensor", "stride", "matrix"});
  const std::string part = text.substr(pick(0, 3), 3);
  const CharTokenizer tokenizer(text);
  const std::vector<int64_t> ids = tokenizer.encode(part);
  return {format("A CharTokenizer is made from `{}`. What are the ids of `{}`?", text, part),
          to_string(Ints(ids.begin(), ids.end())),
          "Sort the different letters, and number them from 0."};
}

Question first_merge() {
  const Ints counts = shuffled(2, 5);
  const std::vector<std::string> words = {"the", "hen", "ten"};
  std::string text;
  for (int i = 0; i < 3; ++i) {
    for (int64_t n = 0; n < counts[i]; ++n) text += words[i] + "\n";
  }
  MergeReport first{};
  const BpeTokenizer bpe =
      BpeTokenizer::train(text, 257, {.on_merge = [&](const MergeReport& made) { first = made; }});
  return {format("A text has `the` {} times, `hen` {} times and `ten` {} times, each on a line of "
                 "its own. Which two letters does the first merge join? Write them as one word.",
                 counts[0], counts[1], counts[2]),
          bpe.token(first.id), format("That pair occurs {} times, in two words.", first.count)};
}

Question run_of_letters() {
  const int64_t length = pick(9, 23);
  const BpeTokenizer bpe = BpeTokenizer::train(std::string(16, 'a'), 258);
  return {format("The only merges are `a` + `a` and then `aa` + `aa`. How many tokens is a word "
                 "of {} a's?",
                 length),
          std::to_string(bpe.encode(std::string(length, 'a')).size()),
          format("There are {} fours, and the {} left over take a two and a one as needed.",
                 length / 4, length % 4)};
}

Question word_count() {
  std::string text = one_of({"we'll", "we", "it's"});
  text += one_of({" pay", " about", " not quite"});
  text += one_of({" $25", " 2.50", " 25p", " 25"});
  const std::vector<std::string_view> words = split_words(text);
  std::string shown;
  for (const std::string_view word : words) shown += format("[{}]", word);
  return {format("Into how many words does GPT-2 split `{}`?", text), std::to_string(words.size()),
          format("They are `{}`.", shown)};
}

Question held_back() {
  const std::string bytes = std::string("é€😀").substr(0, pick(3, 8));
  std::string shown;
  for (const unsigned char byte : bytes) shown += format(" {:02x}", byte);
  return {format("A TextStream has been given the bytes `{}`. How many bytes is it holding back?",
                 shown.substr(1)),
          std::to_string(unfinished_length(bytes)),
          "A lead of c3 announces two bytes, e2 three and f0 four."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {character_ids, first_merge, run_of_letters, word_count, held_back});
}
