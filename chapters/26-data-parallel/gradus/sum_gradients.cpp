#include <gradus/data_parallel.hpp>
#include <gradus/join.hpp>

namespace gradus {
namespace {

void sum_bucket(Ranks& ranks, const Tensors& bucket) {
  if (bucket.size() == 1 && bucket[0].is_contiguous()) {
    return ranks.all_reduce(detail::floats_in(bucket[0]));  // where it lies
  }
  Tensors rows;
  for (const Tensor& grad : bucket) rows.push_back(grad.flatten());
  const Tensor all = cat(rows);
  ranks.all_reduce(detail::floats_in(all));
  int64_t start = 0;
  for (const Tensor& grad : bucket) {
    grad.assign_(all.narrow(0, start, grad.numel()).reshape(grad.shape()));
    start += grad.numel();
  }
}

}  // namespace

void sum_gradients(Ranks& ranks, const Tensors& weights, int64_t capacity) {
  Tensors grads;
  for (const Tensor& weight : weights) {
    if (!weight.requires_grad()) continue;
    if (!weight.grad().defined()) {
      throw GradError(
          "sum_gradients: on rank {}, a weight {} got no gradient. Use it, or freeze it",
          ranks.rank(), weight.shape());
    }
    grads.push_back(weight.grad());
  }
  if (ranks.count() == 1) return;

  for (const Tensors& bucket : in_buckets(grads, capacity)) sum_bucket(ranks, bucket);
}

}  // namespace gradus
