// Learns a vocabulary from a text, and shows the merges as they form.
#include <bit>
#include <demo/main.hpp>
#include <demo/showing.hpp>
#include <demo/users_text.hpp>
#include <gradus/error.hpp>
#include <gradus/words.hpp>

namespace gradus::demo {
std::string_view opening_text();  // demo/opening.txt: prose from the first chapters of this book
}

using namespace gradus;
using namespace gradus::demo;

namespace {

Usage usage() {
  return {"Learns a vocabulary by byte-pair encoding, and shows the merges as they form.",
          {{"--data FILE", "a text to learn from, instead of the opening of this book"},
           encoding_parameter(),
           {"--vocab-size N", "how many tokens, counting the 256 bytes (1024)"},
           {"--text TEXT", "what to cut into tokens, instead of a line of the data"},
           {"--save FOLDER", "where to write the tokenizer"},
           {"--load FOLDER", "learn nothing, and use the tokenizer saved there, such as GPT-2's"}}};
}

// The first twelve, and from then on only those whose number is a power of two.
void show_merge(const MergeReport& merge) {
  const auto number = static_cast<std::uint64_t>(merge.id - 255);
  if (number == 1) fmt::print("merge    count  pair\n");
  if (number > 12 && !std::has_single_bit(number)) return;
  fmt::print("{:5} {:8}  {} + {}\n", number, merge.count, visible(merge.left.substr(0, 30)),
             visible(merge.right.substr(0, 30)));
}

// The tokenizer as it stood after `count` merges.
BpeTokenizer after_merges(const BpeTokenizer& bpe, int64_t count) {
  std::vector<std::string> tokens(256 + count);
  for (int64_t id = 0; id < 256 + count; ++id) tokens[id] = bpe.token(id);
  return {tokens, {bpe.merges().begin(), bpe.merges().begin() + count}};
}

// Up to `most` bytes from the start, without half a character at the end.
std::string_view start_of(std::string_view text, std::size_t most) {
  text = text.substr(0, most);
  return text.substr(0, text.size() - unfinished_length(text));
}

void show_stage(const BpeTokenizer& bpe, std::string_view text, std::string_view sample) {
  const std::vector<int64_t> ids = bpe.encode(text);
  if (!bpe.rules().prefix_space && bpe.decode(ids) != text) {
    throw Error("the text did not survive encoding and decoding");
  }
  fmt::print("{} merges: {} tokens, of {:.2f} bytes on average\n  {}\n", bpe.merges().size(),
             ids.size(), static_cast<double>(text.size()) / static_cast<double>(ids.size()),
             in_tokens(bpe, sample));
}

BpeTokenizer learn(std::string_view text, int64_t vocab_size, std::string_view sample) {
  heading(fmt::format("Learning from {} bytes", text.size()));
  BpeTokenizer bpe = BpeTokenizer::train(text, vocab_size, {.on_merge = show_merge});
  if (bpe.vocab_size() < vocab_size) {
    fmt::print("Stopped at {} tokens: no other pair occurs twice.\n", bpe.vocab_size());
  }
  heading("The text shrinks");
  for (int64_t count = 0; count < std::ssize(bpe.merges()); count = count == 0 ? 16 : 4 * count) {
    show_stage(after_merges(bpe, count), text, sample);
  }
  return bpe;
}

void watch(const Arguments& arguments) {
  if (arguments.has("--load") && arguments.has("--vocab-size")) {
    throw ValueError("--load brings its own vocabulary, so leave out --vocab-size");
  }
  const std::filesystem::path folder = arguments.text("--save");
  for (const char* name : {"tokenizer.json", "vocab.json", "merges.txt", "characters.json"}) {
    if (arguments.has("--save") && exists(folder / name)) {
      throw FileError("{} exists already. Give --save a new folder", (folder / name).string());
    }
  }
  const bool own = arguments.has("--data");
  const std::string text = users_text(arguments, opening_text());
  const std::string sample = arguments.text(
      "--text", own ? std::string(start_of(text, 40)) : "Transposing changes the strides.");

  const BpeTokenizer bpe = arguments.has("--load")
                               ? BpeTokenizer::load(arguments.text("--load"))
                               : learn(text, arguments.integer("--vocab-size", 1024, 256), sample);
  show_stage(bpe, text, sample);
  if (arguments.has("--save")) {
    bpe.save(folder);
    fmt::print("\nSaved the tokenizer in {}\n", folder.string());
  }
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, usage(), watch); }
