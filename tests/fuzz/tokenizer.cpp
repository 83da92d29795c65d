// The input is tried as a serialised tokenizer, which goes through the readers of vocab.json,
// merges.txt and tokenizer.json, and as a text to learn from, which must survive the round trip.
#include <gradus/tokenizer.hpp>
#include <gradus/unicode.hpp>

#include "harness.hpp"

namespace {

void check_round_trip(const gradus::Tokenizer& tokenizer, std::string_view text) {
  const std::vector<int64_t> ids = tokenizer.encode(text);
  if (tokenizer.decode(ids) != text) std::abort();
  gradus::TextStream stream(tokenizer);
  for (const int64_t id : ids) gradus::to_code_points(stream.push(id));  // throws unless UTF-8
  gradus::to_code_points(stream.finish());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  const std::string text(bytes, bytes + size);
  try {
    const auto tokenizer = gradus::parse_tokenizer(text);
    const std::string& last = tokenizer->token(tokenizer->vocab_size() - 1);
    const auto* bpe = dynamic_cast<const gradus::BpeTokenizer*>(tokenizer.get());
    if (bpe == nullptr || !bpe->rules().prefix_space) check_round_trip(*tokenizer, last);
  } catch (const gradus::FileError&) {
    // A refusal is a right answer.
  } catch (const gradus::ValueError& error) {
    if (std::string_view(error.what()).find("has no token") == std::string_view::npos) throw;
  }
  const std::string start = text.substr(0, 100);
  check_round_trip(gradus::BpeTokenizer::train(start, 300), start);
  return 0;
}
