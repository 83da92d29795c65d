// One model, of which every rank has a copy, learning from a batch of which each reads a part.
#pragma once

#include <gradus/dataset.hpp>
#include <gradus/optimizer.hpp>
#include <gradus/ranks.hpp>

namespace gradus {

/// The tensors in order, in lists of at most `capacity` elements, each as full as it can be. One
/// that is larger is a list by itself.
std::vector<Tensors> in_buckets(const Tensors& tensors, int64_t capacity);

/// Replaces the gradient of each weight that requires one by its sum over the ranks, with one
/// `all_reduce` for each bucket. They must all be float32, and every rank must have them all.
void sum_gradients(Ranks& ranks, const Tensors& weights, int64_t capacity = 1 << 16);

/// A loss that is the mean over some examples.
using MeanLoss = FunctionRef<Tensor(const Dataset&)>;

/// Every rank calls it with the same batch, which has at least one example for each, and with
/// weights that have no gradients yet. Each reads only its own stretch of the batch. All get the
/// gradients of the whole batch's loss, and return that loss.
double backward_together(Ranks& ranks, const Tensors& weights, const Dataset& batch,
                         MeanLoss loss_of);

/// A rank for each of some weights of these sizes. From the largest down, each goes to the rank
/// that has the fewest numbers so far. Of equal weights or ranks, the first comes first.
std::vector<int> choose_owners(const Ints& sizes, int count);

/// Has each rank's optimiser remember and update only the weights that this rank owns. Those must
/// be contiguous float32, and the same on every rank at the start.
class ShardedAdam {
 public:
  /// Both must outlast it.
  ShardedAdam(Ranks& ranks, optim::Adam& optimizer);

  /// Updates every weight on every rank, which must all call it with the same gradients.
  void step();

  /// All must call it. On rank 0, it returns the `state_dict` that one optimiser alone would have.
  StateDict gather_state();
  /// After the optimiser has loaded such a state, drops what belongs to other ranks.
  void keep_own_state();

 private:
  Ranks& ranks_;
  optim::Adam& optimizer_;
  Tensors weights_;
  std::vector<int> owners_;
};

namespace detail {

// The numbers of a contiguous float32 tensor, to send or to overwrite.
std::span<float> floats_in(const Tensor& x);

// Throws unless there is an example for each rank, and no gradient to be counted twice.
void check_together(const Ranks& ranks, const Tensors& weights, const Dataset& batch);

}  // namespace detail

}  // namespace gradus
