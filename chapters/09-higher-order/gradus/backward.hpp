// Gradients that are returned instead of stored.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus {

/// Whether the backward pass is itself recorded, so that its results can be differentiated.
enum class CreateGraph : bool { no, yes };
inline constexpr CreateGraph create_graph = CreateGraph::yes;

namespace detail {

// The slopes of sum(seed * output) with respect to each of `inputs`; zeros for one that the output
// does not depend on. The seed has the shape of the output. No grad() changes.
Tensors gradients(const Tensor& output, const Tensor& seed, const Tensors& inputs,
                  CreateGraph recorded);

}  // namespace detail

}  // namespace gradus
