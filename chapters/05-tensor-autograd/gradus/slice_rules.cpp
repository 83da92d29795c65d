// Taking a part and putting it back among zeros are each other's gradient.
#include <gradus/broadcast.hpp>
#include <gradus/record.hpp>
#include <gradus/slice_slots.hpp>

namespace gradus {
namespace {

// A Pick is a function that gives a view of the same part of any array of the right shape.
Tensor take_part(const Tensor& x, const Pick& pick);

Tensor put_back(const Tensor& part, const Shape& shape, const Pick& pick) {
  // EXERCISE: Zeros of `shape`, with `part` where `pick` looks. Record that as "put_back".
  const Array whole = zeros(shape, part.dtype(), part.device());
  assign_(pick(whole), part.data());
  return record("put_back", whole,
                wrt(part, [pick](const Tensor& grad) { return take_part(grad, pick); }));
  // END EXERCISE
}

Tensor take_part(const Tensor& x, const Pick& pick) {
  // EXERCISE: Record the view that `pick` takes of the numbers of x, as "slice".
  return record("slice", pick(x.data()), wrt(x, [shape = x.shape(), pick](const Tensor& grad) {
                  return put_back(grad, shape, pick);
                }));
  // END EXERCISE
}

}  // namespace

constinit decltype(slots::take_part) slots::take_part = gradus::take_part;

Tensor Tensor::index(const std::vector<Index>& indices) const {
  return slots::take_part(*this, [=](const Array& all) { return all.index(indices); });
}

Tensor Tensor::narrow(int64_t axis, int64_t start, int64_t count) const {
  return slots::take_part(*this, [=](const Array& all) { return all.narrow(axis, start, count); });
}

}  // namespace gradus
