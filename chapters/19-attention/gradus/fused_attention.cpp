#include <gradus/attention_band.hpp>
#include <gradus/dispatch_floats.hpp>
#include <gradus/loop.hpp>
#include <gradus/parallel.hpp>
#include <gradus/record.hpp>
#include <gradus/reductions.hpp>

namespace gradus {
namespace {

// The matrices of an array [..., rows, columns], one for each head of each example.
template <class T>
class Heads {
 public:
  explicit Heads(const Array& x) : x_(x) {
    if constexpr (std::is_const_v<T>) {
      first_ = x.read<std::remove_const_t<T>>();
    } else {
      first_ = x.write<T>();
    }
  }

  // Rows `begin` up to `end` of matrix `number`.
  Matrix<T> rows(int64_t number, int64_t begin, int64_t end) const {
    const Ints index = index_at((number * x_.size(-2) + begin) * x_.size(-1), x_.shape());
    return {first_ + offset_of(index, x_.strides()), end - begin, x_.size(-1),
            x_.strides()[x_.ndim() - 2], x_.strides().back()};
  }

 private:
  const Array& x_;
  T* first_;
};

// Queries `begin` up to `end` of one head, of which the last sees `visible` keys.
struct Place {
  int64_t head, begin, end, visible;
};

template <class T>
struct Qkv {
  Heads<T> q, k, v;

  Qkv(const Array& queries, const Array& keys, const Array& values)
      : q(queries), k(keys), v(values) {}

  detail::Band<T> at(Place p) const {
    return {q.rows(p.head, p.begin, p.end), k.rows(p.head, 0, p.visible),
            v.rows(p.head, 0, p.visible)};
  }
};

// Heads can be done at once. The bands of one head go in turn, since they add to the same
// gradients.
void for_each_band(const Array& q, const Array& k, Causal mask, FunctionRef<void(Place)> visit) {
  constexpr int64_t band_height = 64;
  const int64_t queries = q.size(-2);
  const int64_t keys = k.size(-2);
  const int64_t heads = k.numel() / (keys * k.size(-1));
  parallel_for(heads, grain_for(queries * keys * k.size(-1)), [&](int64_t first, int64_t last) {
    for (int64_t head = first; head < last; ++head) {
      for (int64_t begin = 0; begin < queries; begin += band_height) {
        const int64_t end = std::min(begin + band_height, queries);
        visit({head, begin, end, mask == causal ? keys - queries + end : keys});
      }
    }
  });
}

// Zeros [..., H, T, D] that lie in memory as [..., T, H, D], so that merging the heads is free.
Array zeros_for_merging(Shape shape, DType dtype) {
  if (shape.size() < 3) return zeros(shape, dtype);
  std::swap(shape[shape.size() - 3], shape[shape.size() - 2]);
  return zeros(shape, dtype).transpose(-3, -2);
}

template <class T>
Array attend(const Array& q, const Array& k, const Array& v, Causal mask) {
  Shape shape = q.shape();
  shape.back() = v.size(-1);
  Array result = zeros_for_merging(shape, q.dtype());
  const Qkv<const T> in(q, k, v);
  const Heads<T> out(result);
  for_each_band(q, k, mask, [&](Place p) {
    detail::attend_band(in.at(p), mask, out.rows(p.head, p.begin, p.end));
  });
  return result;
}

template <class T>
Tensors attend_backward(const Array& grad, const Array& q, const Array& k, const Array& v,
                        Causal mask) {
  const Array q_grad = zeros_for_merging(q.shape(), q.dtype());
  const Array k_grad = zeros_for_merging(k.shape(), q.dtype());
  const Array v_grad = zeros_for_merging(v.shape(), q.dtype());
  const Qkv<const T> in(q, k, v);
  const Heads<const T> upstream(grad);
  const Qkv<T> grads(q_grad, k_grad, v_grad);
  for_each_band(q, k, mask, [&](Place p) {
    detail::attend_band_backward(in.at(p), mask, upstream.rows(p.head, p.begin, p.end),
                                 grads.at(p));
  });
  return {q_grad, k_grad, v_grad};
}

template <class T>
Tensor record_attention(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask) {
  const auto rule = [=, q = saved(q), k = saved(k), v = saved(v)](const Tensor& grad) {
    if (is_grad_enabled()) return detail::attention_gradients(grad, q, k, v, mask);
    return attend_backward<T>(grad.data(), q->data(), k->data(), v->data(), mask);
  };
  return record("attention", attend<T>(q.data(), k.data(), v.data(), mask), {q, k, v}, rule);
}

Tensor attention_in_bands(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask) {
  return dispatch_floats(q.dtype(), [&]<class T>() { return record_attention<T>(q, k, v, mask); });
}

}  // namespace

// The same gradients in recorded ops, for when they are to be differentiated again.
Tensors detail::attention_gradients(const Tensor& grad, const Tensor& q, const Tensor& k,
                                    const Tensor& v, Causal mask) {
  const Tensor w = attention_weights(q, k, mask);
  const Tensor g = matmul(grad, v.T());
  const Tensor scores_grad = w * (g - sum(w * g, -1, keepdims)) / std::sqrt(q.size(-1));
  return {matmul(scores_grad, k), matmul(scores_grad.T(), q), matmul(w.T(), grad)};
}

constinit decltype(slots::attention) slots::attention = attention_in_bands;

Tensor scaled_dot_product_attention(const Tensor& q, const Tensor& k, const Tensor& v,
                                    Causal mask) {
  detail::check_attention(q, k, v, mask);
  if (q.numel() == 0 || v.numel() == 0) return plain_attention(q, k, v, mask);
  return slots::attention(q, k, v, mask);
}

}  // namespace gradus
