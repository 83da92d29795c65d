// Arrays of 16-bit floats, by way of the slots that move numbers about.
#include <gradus/array_slots.hpp>
#include <gradus/broadcast.hpp>
#include <gradus/halves.hpp>
#include <gradus/loop.hpp>
#include <gradus/select.hpp>
#include <private/offers.hpp>

namespace gradus {
namespace {

using std::uint16_t;

decltype(slots::copy)::Function* copy_before_halves = nullptr;
decltype(slots::assign)::Function* assign_before_halves = nullptr;
decltype(slots::take)::Function* take_before_halves = nullptr;

uint16_t same_bits(uint16_t bits) { return bits; }

template <class From, class To, To (*change)(From)>
void change_run(Run run) {
  const From* in = run.data<From>(1);
  To* out = run.data<To>(0);
  for (int64_t i = 0; i < run.count; ++i) out[i * run.step[0]] = change(in[i * run.step[1]]);
}

// For two dtypes of which one is 16 bits wide, and the other is the same or `float32`.
InnerLoop* loop_between(DType from, DType to) {
  if (from == to) return change_run<uint16_t, uint16_t, same_bits>;
  if (from == float16) return change_run<uint16_t, float, from_float16>;
  if (from == bfloat16) return change_run<uint16_t, float, from_bfloat16>;
  if (to == float16) return change_run<float, uint16_t, to_float16>;
  return change_run<float, uint16_t, to_bfloat16>;
}

Array copy_halves(const Array& source, DType dtype) {
  const DType from = source.dtype();
  if (!is_half(from) && !is_half(dtype)) return copy_before_halves(source, dtype);
  if (from != dtype && from != float32 && dtype != float32) return source.to(float32).to(dtype);
  Array result = empty(source.shape(), dtype);
  for_each_run(result, {&source, 1}, loop_between(from, dtype));
  return result;
}

void assign_halves(const Array& target, const Array& values) {
  if (!is_half(target.dtype())) return assign_before_halves(target, values);
  for_each_run(target, {&values, 1}, loop_between(values.dtype(), target.dtype()));
}

// The two bytes of each number become one more axis.
Array take_halves(const Array& x, int64_t axis, const Array& indices) {
  if (!is_half(x.dtype())) return take_before_halves(x, axis, indices);
  const Array whole = x.contiguous();
  Shape shape = x.shape();
  shape.push_back(2);
  const Array bytes(whole.storage(), uint8, shape, contiguous_strides(shape), 2 * whole.offset());
  const Array picked = slots::take.plain()(bytes, axis, indices);
  shape = Shape(picked.shape().begin(), picked.shape().end() - 1);
  return {picked.storage(), x.dtype(), shape, contiguous_strides(shape), 0};
}

}  // namespace

void detail::fill_half_slots() {
  copy_before_halves = slots::copy.fill(copy_halves);
  assign_before_halves = slots::assign.fill(assign_halves);
  take_before_halves = slots::take.fill(take_halves);
}

}  // namespace gradus
