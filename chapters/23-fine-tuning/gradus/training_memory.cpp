#include <gradus/tuning.hpp>

namespace gradus {

TrainingMemory training_memory(const LlamaConfig& config, int64_t tokens, int64_t rank,
                               double frozen_bytes, Activations activations) {
  const double all = config.parameter_count();
  const double width = config.width, hidden = config.hidden;
  const double queries = config.heads * config.head_width;
  const double keys = config.key_heads * config.head_width;
  // An adapter has R numbers for each row and each column of its matrix, and a block has seven.
  const double adapters = config.layers * rank * (7 * width + 2 * queries + 2 * keys + 3 * hidden);
  // The floats that one token leaves in one block: in the norms, the attention and the network.
  const double in_block = 4 * width + 3 * queries + 2 * keys + 4 * hidden;
  const double kept = activations == Activations::kept ? config.layers * in_block
                                                       : config.layers * width + in_block;
  return {.weights = rank == 0 ? 4 * all : frozen_bytes * all + 4 * adapters,
          .learning = 12 * (rank == 0 ? all : adapters),
          .activations = 4 * kept * tokens,
          .logits = 8.0 * config.vocab_size * tokens};
}

}  // namespace gradus
