// A packed Llama. The word is its GGUF file.
#if __has_include(<gradus/gguf.hpp>)

#include "job.hpp"

namespace gradus::bench {
namespace {

// Reads the tokens in pieces of the given length, and returns the chances of the next.
const Job llama_job("llama", [](const Given& given) -> Step {
  const int64_t piece = std::stoi(given.word(1));
  return
      [model = open_model(given.word(0)), pieces = split(given["tokens"].unsqueeze(0), piece, 1)] {
        GPTCache cache;
        Tensor logits;
        for (const Tensor& tokens : pieces) logits = model.network->next_logits(tokens, &cache);
        return softmax(logits[0], 0);
      };
});

}  // namespace
}  // namespace gradus::bench

#endif
