// Each position looks at the earlier ones. Shapes: B sequences, T positions, H heads, width D.
#pragma once

#include "adam.hpp"

namespace mine {

// [B, rows, inner] times [B, inner, columns]: one product for each of the B.
inline Array batched_matmul(const Array& a, const Array& b) {
  require(a.shape().size() == 3 && b.shape().size() == 3 && a.shape()[0] == b.shape()[0] &&
              a.shape()[2] == b.shape()[1],
          "batched_matmul: it takes [B, rows, inner] and [B, inner, columns]");
  const auto matrix = [](const Array& x, int64_t i) {
    const Ints &shape = x.shape(), &strides = x.strides();
    return x.view({shape[1], shape[2]}, {strides[1], strides[2]}, i * strides[0]);
  };
  const Array products = full({a.shape()[0], a.shape()[1], b.shape()[2]}, 0);
  for (int64_t i = 0; i < a.shape()[0]; ++i) {
    update(matrix(products, i), matmul(matrix(a, i), matrix(b, i)), std::plus());
  }
  return products;
}

inline Tensor batched_matmul(const Tensor& a, const Tensor& b) {
  return {batched_matmul(a.data(), b.data()),
          {{a, [=](const Array& grad) { return batched_matmul(grad, b.data().transpose(1, 2)); }},
           {b, [=](const Array& grad) { return batched_matmul(a.data().transpose(1, 2), grad); }}}};
}

// All three are [B, T, D], and so is the result.
inline Tensor attention(const Tensor& q, const Tensor& k, const Tensor& v) {
  const int64_t T = q.shape().at(1), D = q.shape().at(2);
  const Array future = full({T, T}, 0);
  for (int64_t asking = 0; asking < T; ++asking) {
    for (int64_t seen = asking + 1; seen < T; ++seen) future.set({asking, seen}, -INFINITY);
  }
  const Tensor scores = batched_matmul(q, k.transpose(1, 2)) / constant(std::sqrt(D));  // [B, T, T]
  return batched_matmul(softmax(scores + Tensor(future), 2), v);
}

// The parameters of some layers, one list after another.
std::vector<Tensor> parameters_of(const auto&... layers) {
  std::vector<Tensor> all;
  for (const std::vector<Tensor>& some : {layers.parameters()...}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

class SelfAttention {
 public:
  SelfAttention(int64_t width, int64_t heads, std::mt19937& random)
      : heads_(heads),
        query_(width, width, random),
        key_(width, width, random),
        value_(width, width, random),
        out_(width, width, random) {
    require(heads > 0 && width % heads == 0, "SelfAttention: the heads must share the width");
  }

  // [B, T, width] to the same. Each head becomes a sequence of its own.
  Tensor operator()(const Tensor& x) const {
    const int64_t B = x.shape().at(0), T = x.shape().at(1), H = heads_, D = x.shape().at(2) / H;
    const auto split = [&](const Tensor& all) {
      return all.reshape({B, T, H, D}).transpose(1, 2).reshape({B * H, T, D});
    };
    const Tensor found = attention(split(query_(x)), split(key_(x)), split(value_(x)));
    return out_(found.reshape({B, H, T, D}).transpose(1, 2).reshape(x.shape()));
  }

  std::vector<Tensor> parameters() const { return parameters_of(query_, key_, value_, out_); }

 private:
  int64_t heads_;
  Linear query_, key_, value_, out_;
};

}  // namespace mine
