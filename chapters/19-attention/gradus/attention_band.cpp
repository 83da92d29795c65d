#include <algorithm>
#include <gradus/attention_band.hpp>
#include <gradus/fold.hpp>
#include <gradus/kernels.hpp>
#include <gradus/reduce.hpp>

namespace gradus::detail {
namespace {

// A contiguous matrix with memory of its own.
template <class T>
struct Scratch : Matrix<T> {
  Scratch(int64_t height, int64_t width)
      : Matrix<T>{nullptr, height, width, width, 1}, storage(height * width * sizeof(T)) {
    this->first = reinterpret_cast<T*>(bytes());
  }
  std::byte* bytes() { return storage.write(); }

  Storage storage;
};

// Folds each row of `x` into one number, and then replaces each element by f(element, that).
template <class T, class Function>
void adjust_rows(Scratch<T>& x, const FoldLoops& loops, Scratch<T>& folded, Function f) {
  Scratch<T> totals(x.rows, 1);
  loops.loop_for(dtype_of<T>())({folded.bytes(), totals.bytes(), x.rows, x.columns, 1});
  for (int64_t i = 0; i < x.rows; ++i) {
    T* row = &x(i, 0);
    const T total = totals(i, 0);
    for (int64_t j = 0; j < x.columns; ++j) row[j] = f(row[j], total);
  }
}

template <class T>
T scale_for(const Band<const T>& band) {
  return 1 / std::sqrt(static_cast<T>(band.q.columns));
}

// The band's rows of the attention weights.
template <class T>
void find_weights(const Band<const T>& band, Causal mask, Scratch<T>& w) {
  compute(Product<T>{w, band.q, band.k.transposed()});
  for (int64_t i = 0; mask == causal && i < w.rows; ++i) {
    const int64_t hidden = w.rows - 1 - i;  // the last query sees all
    std::fill_n(&w(i, 0) + w.columns - hidden, hidden, -std::numeric_limits<T>::infinity());
  }
  const T scale = scale_for(band);
  adjust_rows(w, slots::max, w, [scale](T score, T peak) { return (score - peak) * scale; });
  builtin::exp.loop(dtype_of<T>())({w.rows * w.columns, {w.bytes(), w.bytes()}, {1, 1}});
  adjust_rows(w, slots::sum, w, [](T weight, T total) { return weight * (1 / total); });
}

}  // namespace

template <class T>
void attend_band(const Band<const T>& band, Causal mask, Matrix<T> out) {
  Scratch<T> weights(band.q.rows, band.k.rows);
  find_weights(band, mask, weights);
  compute(Product<T>{out, weights, band.v});
}

template <class T>
void attend_band_backward(const Band<const T>& band, Causal mask, Matrix<const T> grad,
                          const Band<T>& grads) {
  // Finding the weights again is cheaper than having kept them all.
  Scratch<T> w(band.q.rows, band.k.rows);
  find_weights(band, mask, w);
  compute(Product<T>{grads.v, w.transposed(), grad, Output::add_to});

  // With g the gradient of the weights, that of the scores is w g - w sum(w g), times the scale.
  Scratch<T> g(w.rows, w.columns);
  compute(Product<T>{g, grad, band.v.transposed()});
  const int64_t count = w.rows * w.columns;
  const T scale = scale_for(band);
  for (int64_t i = 0; i < count; ++i) g.first[i] *= w.first[i] * scale;
  adjust_rows(w, slots::sum, g, [](T weight, T total) { return weight * total; });
  builtin::subtract.loop(dtype_of<T>())({count, {g.bytes(), g.bytes(), w.bytes()}, {1, 1, 1}});

  compute(Product<T>{grads.q, g, band.k});
  compute(Product<T>{grads.k, g.transposed(), band.q, Output::add_to});
}

template void attend_band(const Band<const float>&, Causal, Matrix<float>);
template void attend_band(const Band<const double>&, Causal, Matrix<double>);
template void attend_band_backward(const Band<const float>&, Causal, Matrix<const float>,
                                   const Band<float>&);
template void attend_band_backward(const Band<const double>&, Causal, Matrix<const double>,
                                   const Band<double>&);

}  // namespace gradus::detail
