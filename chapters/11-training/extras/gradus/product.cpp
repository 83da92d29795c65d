#include <gradus/matmul.hpp>
#include <gradus/product.hpp>

namespace gradus {
namespace {

template <class T>
std::vector<T> row_after_row(Matrix<const T> x) {
  std::vector<T> numbers(x.rows * x.columns);
  for (int64_t i = 0; i < x.rows; ++i) {
    for (int64_t j = 0; j < x.columns; ++j) numbers[i * x.columns + j] = x(i, j);
  }
  return numbers;
}

// By chapter 3's loop, which wants its matrices contiguous.
template <class T>
void plain_product(const Product<T>& p) {
  const int64_t m = p.out.columns;
  std::vector<T> result(p.out.rows * m);
  multiply_matrices(row_after_row(p.a).data(), row_after_row(p.b).data(), result.data(), p.out.rows,
                    p.a.columns, m);
  for (int64_t i = 0; i < p.out.rows; ++i) {
    for (int64_t j = 0; j < m; ++j) {
      p.out(i, j) = (p.output == Output::add_to ? p.out(i, j) : 0) + result[i * m + j];
    }
  }
}

}  // namespace

constinit Slot<void(const Product<float>&)> slots::product32 = plain_product<float>;
constinit Slot<void(const Product<double>&)> slots::product64 = plain_product<double>;

}  // namespace gradus
