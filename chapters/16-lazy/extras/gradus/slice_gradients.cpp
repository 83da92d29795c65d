// The gradient of x[t] is nearly all zeros. Were each laid out and added, a loop over t would take
// time in the square of its length. So it is put off, and the engine adds only the part.
#include <gradus/broadcast.hpp>
#include <gradus/elementwise.hpp>
#include <gradus/lazy.hpp>
#include <gradus/pending.hpp>
#include <gradus/record.hpp>
#include <gradus/slice_slots.hpp>

namespace gradus::detail {
namespace {

// Zeros, with the one input where `pick` looks.
struct PutBack {
  Shape shape;
  Pick pick;

  Array operator()(const std::vector<Array>& inputs) const {
    Array whole = zeros(shape, inputs[0].dtype());
    assign_(pick(whole), inputs[0]);
    return whole;
  }
};

// Numbers that only this note can reach, and which it is therefore safe to add to.
struct RunningSum {
  Array sum;

  Array operator()(const std::vector<Array>& /*inputs*/) const { return sum; }
};

// The work of that kind whose whole result `x` is, or null.
template <class Work>
const Work* waiting_for(const Array& x) {
  const Deferred* work = deferred_in(x);
  if (work == nullptr || work->shape != x.shape() || !x.is_contiguous()) return nullptr;
  return work->whole.target<Work>();
}

void add_into(const Array& sum, const Array& x) {
  const PutBack* part = waiting_for<PutBack>(x);
  const Array target = part != nullptr ? part->pick(sum) : sum;
  assign_(target, target + (part != nullptr ? deferred_in(x)->inputs[0] : x));
}

Tensor take_part_sparingly(const Tensor& x, const Pick& pick) {
  Tensor y = slots::take_part.plain()(x, pick);
  if (!y.requires_grad() || x.numel() < std::max<int64_t>(1024, 4 * y.numel())) return y;
  auto& rule = y.node()->rule;
  rule = [plain = std::move(rule), work = PutBack{x.shape(), pick}](const Tensor& grad,
                                                                    const Tensor& result) {
    if (is_grad_enabled() || grad.device() != cpu) return plain(grad, result);
    return Parts{defer({"put_back", {grad.data()}, work.shape, grad.dtype(), nullptr, work})};
  };
  return y;
}

Tensor add_sparingly(Tensor total, const Tensor& part) {
  if (is_grad_enabled() || total.device() != cpu || !waiting_for<PutBack>(part.data())) {
    return slots::add_gradients.plain()(std::move(total), part);
  }
  const Scope now = eager();
  Array held = std::exchange(total, Tensor()).data();
  // A rule may have handed the same total to another node too.
  if (waiting_for<RunningSum>(held) == nullptr || held.storage().use_count() > 1) {
    held = defer({"sum", {}, held.shape(), held.dtype(), nullptr, RunningSum{held.copy()}});
  }
  add_into(waiting_for<RunningSum>(held)->sum, part.data());
  return held;
}

}  // namespace

void fill_slice_slots() {
  slots::take_part.fill(take_part_sparingly);
  slots::add_gradients.fill(add_sparingly);
}

}  // namespace gradus::detail
