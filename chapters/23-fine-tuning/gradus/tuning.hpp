// The loss on a model's answers, and its gradient in little memory.
#pragma once

#include <gradus/conversations.hpp>
#include <gradus/llama.hpp>
#include <span>

namespace gradus {

/// `function(x)`, which keeps for the backward pass only `x`. That pass calls the function again,
/// with the same random numbers. `weights` must list every other tensor in it that requires a
/// gradient, and whatever it refers to must last until then.
Tensor recomputed(const std::function<Tensor(const Tensor&)>& function, const Tensor& x,
                  const Tensors& weights);

/// What each block leaves for the backward pass.
enum class Activations : bool { kept, recomputed };

/// The sum of the cross-entropies at the example's marked targets. Only those positions are scored.
Tensor answer_loss(nn::Llama& model, const Example& example, Activations activations = {});

/// The sum of some model's losses on one example.
using ExampleLoss = std::function<Tensor(const Example&)>;

/// Returns the mean loss over every marked target of `examples`, and adds its gradient to each
/// weight's `grad()`. Only one example's graph is alive at a time.
double accumulate_gradients(const ExampleLoss& loss_of, std::span<const Example> examples);

/// Where the bytes of a training step go.
struct TrainingMemory {
  double weights;      ///< all of them
  double learning;     ///< a gradient and Adam's two means, for each that is trained
  double activations;  ///< kept for the backward pass
  double logits;       ///< and their gradient

  double total() const { return weights + learning + activations + logits; }
};

/// An estimate for one window of `tokens`, if a frozen weight takes `frozen_bytes`. With a `rank`
/// of 0 every weight is trained, and otherwise only adapters are.
TrainingMemory training_memory(const LlamaConfig& config, int64_t tokens, int64_t rank = 0,
                               double frozen_bytes = 2, Activations activations = {});

namespace detail {

// Throws if a gradient could flow from `y` to any leaf but through one of `inputs`.
void require_only_inputs(const Tensor& y, const Tensors& inputs);

}  // namespace detail

}  // namespace gradus
