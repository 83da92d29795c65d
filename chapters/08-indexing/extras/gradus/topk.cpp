#include <gradus/select.hpp>
#include <numeric>

namespace gradus {
namespace {

// Writes the positions of the best `k` of `row`'s `count` elements, the best first.
template <class T>
void best_of_row(const T* row, int64_t count, int64_t k, Take take, int64_t* out) {
  const auto above = [](T a, T b) { return a > b || (std::isnan(a) && !std::isnan(b)); };
  const auto before = [&](int64_t i, int64_t j) {
    if (above(row[i], row[j])) return take == Take::largest;
    if (above(row[j], row[i])) return take == Take::smallest;
    return i < j;
  };
  std::vector<int64_t> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  if (k == count) {
    std::sort(positions.begin(), positions.end(), before);
  } else {
    std::partial_sort(positions.begin(), positions.begin() + k, positions.end(), before);
  }
  std::copy_n(positions.begin(), k, out);
}

}  // namespace

TopK topk(const Tensor& x, int64_t k, int64_t axis, Take take) {
  axis = wrap_axis(axis, x.ndim(), "topk");
  const int64_t count = x.size(axis);
  if (k < 0 || k > count) {
    throw ValueError("topk: cannot take {} along axis {} of shape {}", k, axis, x.shape());
  }
  const Array rows = x.data().transpose(axis, -1).contiguous();
  Shape shape = rows.shape();
  shape.back() = k;
  const Array best = empty(shape, int64);
  dispatch(x.dtype(), [&]<class T>() {
    for (int64_t i = 0; i * k < best.numel(); ++i) {
      best_of_row(rows.read<T>() + i * count, count, k, take, best.write<int64_t>() + i * k);
    }
  });
  // Choosing has no gradient, and fetching what was chosen has gather's.
  const Tensor indices = best.transpose(axis, -1);
  return {gather(x, axis, indices), indices};
}

}  // namespace gradus
