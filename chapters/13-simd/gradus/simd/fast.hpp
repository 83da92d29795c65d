// What this chapter puts into the slots. These are ordinary functions, compiled once, which cut
// arrays into rows and hand them to the table's loops.
#pragma once

#include <gradus/batch_norm_slot.hpp>
#include <gradus/fold.hpp>
#include <gradus/optimizer.hpp>
#include <gradus/tensor_ops.hpp>
#include <simd/table.hpp>

namespace gradus::fast {

// The table of the instruction set in use.
extern const simd::Table* table;

template <class T>
const simd::TypedLoops<T>& loops_for() {
  if constexpr (std::same_as<T, float>) {
    return table->floats;
  } else {
    return table->doubles;
  }
}

// Calls visit(row) for rows 0 to `rows - 1`, each of which takes about `cost` steps.
template <class Visit>
void for_each_row(int64_t rows, int64_t cost, Visit visit) {
  parallel_for(rows, grain_for(cost), [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) visit(row);
  });
}

Memory allocate(int64_t size);
Array copy(const Array& source, DType dtype);
void assign(const Array& target, const Array& values);
template <class T>
void fold(const simd::Fold<T>& loops, Block block);

Tensor relu(const Tensor& x);
Tensor gelu(const Tensor& x, Gelu form);
Tensor softmax(const Tensor& x, int64_t axis);
Tensor log_softmax(const Tensor& x, int64_t axis);
Tensor cross_entropy(const Tensor& logits, const Array& classes);
Tensor layer_norm(const Tensor& x, const Tensor& weight, const Tensor& bias, double eps);
Normalised batch_norm(const Tensor& x, const Tensor& weight, const Tensor& bias, double eps);
Tensor sum_of_squares(const Tensor& x, DType dtype);
void adamw(const optim::AdamStep& step);

// A fused rule records nothing. When the backward pass must itself be recorded, this finds the
// gradients of `inputs` by going through the `plain` composition instead.
Tensors recorded_gradients(const Tensor& grad, Tensors inputs,
                           FunctionRef<Tensor(const Tensors&)> plain);

}  // namespace gradus::fast
