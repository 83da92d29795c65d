// A model as the folder that `transformers` reads.
#pragma once

#include <gradus/paired_model.hpp>

namespace gradus {

/// Writes a Llama or a GPT into a new folder, which appears only once it is whole. Adapters are
/// merged. `dtype` is that of the weights: `float32`, `float16` or `bfloat16`.
void save_folder(const std::filesystem::path& folder, const PairedModel& model,
                 DType dtype = float32);

}  // namespace gradus
