#include <gradus/create.hpp>
#include <gradus/dispatch_floats.hpp>
#include <gradus/functional.hpp>
#include <gradus/loop.hpp>
#include <gradus/matmul.hpp>
#include <gradus/parallel.hpp>
#include <gradus/split_product.hpp>
#include <simd/fast.hpp>
#include <simd/fast_linear.hpp>
#include <simd/matmul_table.hpp>

namespace gradus {
namespace {

template <class T>
simd::ProductLoops<T> product_loops;  // of the instruction set in use

template <class T>
bool is_thin(const Product<T>& p) {
  const bool by_columns = p.b.row_step == 1 && p.a.column_step == 1;
  return p.out.rows <= 2 && (by_columns || p.b.column_step == 1);
}

// Each piece packs for itself, so more of them than the threads can use would be a waste. But one
// that is too large for the cache would be worse.
detail::Piece piece_for(int64_t rows, int64_t columns, int64_t cost) {
  const int64_t enough = std::min<int64_t>(rows * columns / slots::most_pieces(), 1 << 20);
  for (;; cost /= 8) {
    const detail::Piece piece = detail::split_product(rows, columns, cost);
    if (piece.rows * piece.columns >= enough) return piece;
  }
}

template <class T>
void fast_product(const Product<T>& given) {
  // A matrix times a column is that column, as a row, times the transposed matrix.
  const bool turn = given.out.columns == 1 && given.out.row_step == 1;
  const Product<T> p = turn ? Product<T>{given.out.transposed(), given.b.transposed(),
                                         given.a.transposed(), given.output}
                            : given;
  const bool thin = is_thin(p);
  const int64_t depth = p.a.columns;
  // A thin product waits for memory, and packs nothing.
  const detail::Piece piece = thin ? detail::split_product(p.out.rows, p.out.columns, 32 * depth)
                                   : piece_for(p.out.rows, p.out.columns, depth);
  const int64_t down = (p.out.rows + piece.rows - 1) / piece.rows;
  const int64_t across = (p.out.columns + piece.columns - 1) / piece.columns;

  parallel_for(down * across, 1, [&](int64_t number, int64_t /*end*/) {
    const int64_t i = number % down * piece.rows;
    const int64_t j = number / down * piece.columns;
    const Product<T> part = {p.out.block(i, j, piece.rows, piece.columns),
                             p.a.block(i, 0, piece.rows, depth),
                             p.b.block(0, j, depth, piece.columns), p.output};
    if (thin) return product_loops<T>.thin(part);
    const Memory room = fast::allocate(simd::scratch_bytes);  // from this thread's stock
    product_loops<T>.blocked(part, reinterpret_cast<T*>(room.get()));
  });
}

// Matrix `number` of a stack whose first element is at `first`. Its strides go with it, so that a
// transposed or broadcast operand needs no copy.
template <class T>
Matrix<T> matrix_in(const Array& stack, T* first, int64_t number) {
  const int64_t rows = stack.size(-2);
  const int64_t columns = stack.size(-1);
  const Strides& strides = stack.strides();
  if (number > 0) first += offset_of(index_at(number * rows * columns, stack.shape()), strides);
  return {first, rows, columns, strides[stack.ndim() - 2], strides.back()};
}

template <class T>
Array multiply_stacks(const Array& a, const Array& b) {
  Shape shape = a.shape();
  shape.back() = b.size(-1);
  Array result = empty(shape, a.dtype());
  const T* left = a.read<T>();
  const T* right = b.read<T>();
  T* out = result.write<T>();
  const int64_t each = a.size(-2) * b.size(-1);
  const int64_t cost = each * a.size(-1) / 16;  // a step does a vector's worth
  parallel_for(result.numel() / each, grain_for(cost), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      fast_product<T>({matrix_in(result, out, i), matrix_in(a, left, i), matrix_in(b, right, i)});
    }
  });
  return result;
}

Array fast_matmul(const Array& a, const Array& b) {
  if (!is_floating(a.dtype()) || a.numel() == 0 || b.numel() == 0) {
    return slots::matmul.plain()(a, b);
  }
  return dispatch_floats(a.dtype(), [&]<class T>() { return multiply_stacks<T>(a, b); });
}

decltype(simd::MatmulTable::lattice) lattice_loop;

void fast_lattice_product(const LatticeProduct& p) {
  const Memory room = fast::allocate(p.b.rows * 64 * int64_t{sizeof(float)});
  lattice_loop(p, reinterpret_cast<float*>(room.get()));
}

}  // namespace

constinit decltype(slots::most_pieces) slots::most_pieces = +[] { return int64_t{1024}; };

void offer_fast_matmul() {
  for (const InstructionSet set : instruction_sets()) {
    offer_kernels(name_of(set), [set] {
      product_loops<float> = detail::table_for<simd::MatmulTable>(set).floats;
      product_loops<double> = detail::table_for<simd::MatmulTable>(set).doubles;
      lattice_loop = detail::table_for<simd::MatmulTable>(set).lattice;
      slots::lattice_product.fill(fast_lattice_product);
      slots::product32.fill(fast_product<float>);
      slots::product64.fill(fast_product<double>);
      slots::matmul.fill(fast_matmul);
      slots::linear.fill(fast::linear);
    });
  }
}

}  // namespace gradus
