// What a network is made of, and how wrong it is.
#pragma once

#include <random>

#include "lookup.hpp"

namespace mine {

inline int64_t last_axis(const Tensor& x) { return std::ssize(x.shape()) - 1; }

inline Tensor relu(const Tensor& x) {
  const Array is_on = map(x.data(), [](double value) { return value > 0; });
  return {x.data() * is_on, {{x, [=](const Array& grad) { return grad * is_on; }}}};
}

// Mean 0 and variance 1 along the last axis. exp(-log(v) / 2) is one over the root of v.
inline Tensor layer_norm(const Tensor& x) {
  const Tensor centred = x - mean(x, last_axis(x), true);
  const Tensor variance = mean(centred * centred, last_axis(x), true);
  return centred * exp(log(variance + constant(1e-5)) * constant(-0.5));
}

// The mean, over the rows of logits [N, V], of -log of the chance given to that row's target.
inline Tensor cross_entropy(const Tensor& logits, const Ints& targets) {
  require(logits.shape().size() == 2 && logits.shape()[0] == std::ssize(targets),
          "cross_entropy: each row of a matrix needs one target");
  const Array shares = full(logits.shape(), 0);
  for (int64_t i = 0; i < std::ssize(targets); ++i) {
    shares.set({i, targets[i]}, -1.0 / std::ssize(targets));
  }
  return sum_to(log_softmax(logits, 1) * Tensor(shares), {});
}

// Overwrites the numbers of a leaf, for every copy of its handle.
inline void assign(const Tensor& leaf, const Array& values) {
  require(values.shape() == leaf.shape(), "assign: the shapes must be equal");
  leaf.node()->data = values;
}

inline Tensor random_weights(const Ints& shape, double deviation, std::mt19937& random) {
  std::normal_distribution<double> bell(0, deviation);
  return Tensor(map(full(shape, 0), [&](double) { return bell(random); }));
}

class Linear {
 public:
  // A sum of n terms is about the root of n times as large as one, so the weights start smaller.
  Linear(int64_t inputs, int64_t outputs, std::mt19937& random)
      : weight_(random_weights({inputs, outputs}, 1 / std::sqrt(inputs), random)),
        bias_(full({outputs}, 0)) {}

  // [..., inputs] to [..., outputs]
  Tensor operator()(const Tensor& x) const {
    Ints shape = x.shape();
    const Tensor rows = x.reshape({count_of(kept_shape(shape, last_axis(x))), shape.back()});
    shape.back() = weight_.shape()[1];
    return (matmul(rows, weight_) + bias_).reshape(shape);
  }

  std::vector<Tensor> parameters() const { return {weight_, bias_}; }

 private:
  Tensor weight_, bias_;
};

}  // namespace mine
