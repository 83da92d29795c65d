// All that the vector code shows to the rest of the library: a table of pointers to functions.
#pragma once

#include <gradus/instruction_sets.hpp>
#include <gradus/map.hpp>
#include <gradus/product.hpp>

namespace gradus::simd {

// New inner loops for one of chapter 3's kernels. Where there is none, the plain loop stays.
struct Replacement {
  Kernel* kernel;
  InnerLoop* for_floats;
  InnerLoop* for_doubles;
};

template <class T>
struct Fold {
  T (*row)(const T* x, int64_t count);
  void (*columns)(const T* x, int64_t count, int64_t step, T* out, int64_t width);
};

template <class T>
struct TypedLoops {
  Fold<T> sum, max, min;
  void (*copy_matrix)(const Matrix<const T>& from, T* to, int64_t to_step);
};

// One row of a layer norm. The backward pass adds to `weight_grad` and `bias_grad`.
struct NormRow {
  const float* x;
  const float* weight;
  int64_t count;
  double eps;
};

// For a batch norm: some numbers less their centre; sums over two such; and the factors of a
// result.
struct Centred {
  const float* x;
  float centre;
};
struct Moments {
  double of_a, of_product;
};
struct Blend {
  float of_x, shift, of_grad;
};

// An AdamW step, with all that is the same for every element worked out.
struct AdamRun {
  float *weight, *m, *v;
  const float* grad;
  float beta1, beta2, one_minus_beta1, one_minus_beta2;
  float decay, rate, v_correction, eps;
};

using RowLoop = void(const float* x, float* y, int64_t count);
using RowRule = void(const float* grad, const float* y, float* x_grad, int64_t count);

struct Table {
  std::span<const Replacement> elementwise;
  TypedLoops<float> floats;
  TypedLoops<double> doubles;
  InnerLoop* relu_rule;                   // of grad and y
  InnerLoop *gelu_rule, *gelu_tanh_rule;  // of grad and x
  RowLoop *softmax, *log_softmax;
  RowRule *softmax_rule, *log_softmax_rule;
  float (*cross_entropy)(const float* x, int64_t target, int64_t count);
  void (*cross_entropy_rule)(float grad, const float* x, int64_t target, float* x_grad,
                             int64_t count);
  void (*layer_norm)(NormRow row, const float* bias, float* y);
  void (*layer_norm_rule)(NormRow row, const float* grad, float* x_grad, float* weight_grad,
                          float* bias_grad);
  void (*add_moments)(Centred a, Centred b, int64_t count, Moments& totals);
  void (*blend)(Blend how, const float* grad, Centred x, float* out, int64_t count);
  double (*sum_of_squares)(const float* x, int64_t count);
  void (*adamw)(AdamRun run, int64_t begin, int64_t end);
  double (*flat_out)(int64_t rounds);  // returns how many operations it did
};

}  // namespace gradus::simd
