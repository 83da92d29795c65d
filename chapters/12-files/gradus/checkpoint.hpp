// All that a training run needs in order to go on as if it had never stopped.
#pragma once

#include <gradus/formats.hpp>
#include <gradus/optimizer.hpp>

namespace gradus {

/// The version of the format that is written. Every version up to it can be read.
inline constexpr int64_t checkpoint_version = 2;

/// What a checkpoint file holds. To use the model without training it, give `model` to its
/// `load_state_dict`.
struct Checkpoint {
  StateDict model;                 ///< the weights and buffers
  StateDict optimizer;             ///< the optimiser's memories and settings
  std::uint64_t random_state = 0;  ///< where the random stream had got to
  int64_t step = 0;                ///< how many steps were done, and so the number of the next
  Metadata notes;                  ///< whatever text the program wanted to keep
  /// What the model calls each of the optimiser's weights, in order. Version 1 has no names.
  std::vector<std::string> trained{};
  /// Those of them that are no part of the model, which are called ".0", ".1", and so on.
  StateDict outside{};
};

/// Saves a run that has done `step` steps, as a safetensors file. If the save fails or is killed,
/// the file that was there before is left as it was.
void save_checkpoint(const std::filesystem::path& path, const nn::Module& model,
                     const optim::Optimizer& optimizer, int64_t step, const Metadata& notes = {});

/// Reads a checkpoint. One from a newer release, or any other file, is a `FileError`.
Checkpoint load_checkpoint(const std::filesystem::path& path);

/// Puts the model, its optimiser and the random stream back as they were, the optimiser's settings
/// too. Weights are matched by name. If anything does not fit, it says what and changes nothing.
void restore(const Checkpoint& checkpoint, const nn::Module& model, optim::Optimizer& optimizer);

}  // namespace gradus
