// Whether a training run fits in memory. The system hands out more than it has, and then kills the
// program without a word, so it is better to work that out beforehand.
#pragma once

#include <gradus/gpt.hpp>

namespace gradus::demo {

// Throws a MemoryError, with the options to lower, if a step on `batch` windows of `context` tokens
// would take more memory than the text leaves.
void require_memory(const ModelSizes& sizes, int64_t batch, int64_t context, double for_text);

// The same for the text alone.
void require_memory_for_text(double bytes);

}  // namespace gradus::demo
