// The defaults of the two slots that are there for chapter 17.
#include <gradus/batch_norm_slot.hpp>
#include <gradus/lattice_product.hpp>

namespace gradus {
namespace {

void plain_lattice_product(const LatticeProduct& p) {
  const int64_t n = std::ssize(p.a.rows), depth = p.b.rows, m = p.b.columns;
  std::vector<float> laid_out(depth * n);  // transposed, as the result is
  for (int64_t number = 0; number < p.count; ++number) {
    const float* first = p.a.first + number * p.next_a;
    for (int64_t k = 0; k < depth; ++k) {
      for (int64_t i = 0; i < n; ++i) laid_out[k * n + i] = first[p.a.rows[i] + p.a.columns[k]];
    }
    compute(Product<float>{{p.out + number * p.next_out, m, n, p.out_step, 1},
                           p.b.transposed(),
                           {laid_out.data(), depth, n, n, 1},
                           p.output});
  }
}

}  // namespace

constinit decltype(slots::lattice_product) slots::lattice_product = plain_lattice_product;

constinit decltype(slots::batch_norm) slots::batch_norm =
    +[](const Tensor&, const Tensor&, const Tensor&, double) { return Normalised(); };

}  // namespace gradus
