#include <gradus/data_parallel.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {

double backward_together(Ranks& ranks, const Tensors& weights, const Dataset& batch,
                         MeanLoss loss_of) {
  detail::check_together(ranks, weights, batch);
  // EXERCISE: Narrow the inputs and the targets to this rank's stretch_of the batch, and find what
  // | they add to the whole batch's loss. Then use sum_gradients, and all_reduce for the loss.
  const int64_t examples = batch.inputs.size(0);
  const Stretch mine = stretch_of(examples, ranks.rank(), ranks.count());
  const Dataset shard = {batch.inputs.narrow(0, mine.start, mine.size),
                         batch.targets.narrow(0, mine.start, mine.size)};
  const Tensor part = loss_of(shard) * (static_cast<double>(mine.size) / examples);
  part.backward();
  sum_gradients(ranks, weights);
  auto loss = part.item<float>();
  ranks.all_reduce({&loss, 1});
  return loss;
  // END EXERCISE
}

}  // namespace gradus
