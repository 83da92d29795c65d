// Products with a packed matrix, which is never whole in floats.
#include <gradus/packed.hpp>
#include <gradus/parallel.hpp>
#include <gradus/product.hpp>
#include <gradus/record.hpp>

namespace gradus {
namespace {

constexpr int64_t strip_height = 64;  // so many rows stay in the cache, even as floats
constexpr int64_t few_tokens = 6;

// A strip as floats, which last as long as `room` does.
Matrix<const float> unpacked_in(Array& room, PackedRows strip) {
  room = empty({strip.rows, strip.columns}, float32);
  slots::unpack_rows(strip, room.write<float>());
  return {room.read<float>(), strip.rows, strip.columns, strip.columns, 1};
}

// out [T, N] = x [T, K] times the transpose of w [N, K].
void times_transpose(Matrix<float> out, Matrix<const float> x, PackedRows w) {
  parallel_for(w.rows, strip_height, [&](int64_t first, int64_t last) {
    const PackedRows strip = w.strip(first, last - first);
    if (x.rows <= few_tokens) {
      for (int64_t t = 0; t < x.rows; ++t) slots::packed_dots(strip, &x(t, 0), &out(t, first));
    } else {
      Array room;
      const Matrix<const float> floats = unpacked_in(room, strip);
      compute({out.block(0, first, out.rows, strip.rows), x, floats.transposed()});
    }
  });
}

// out [T, K] = x [T, N] times w [N, K]. Every strip adds to all of `out`, so they go in turn.
void times_itself(Matrix<float> out, Matrix<const float> x, PackedRows w) {
  for (int64_t first = 0; first < w.rows; first += 4 * strip_height) {
    Array room;
    const Matrix<const float> floats = unpacked_in(room, w.strip(first, 4 * strip_height));
    compute({out, x.block(0, first, x.rows, floats.rows), floats,
             first == 0 ? Output::overwrite : Output::add_to});
  }
}

// Each of those two products is the other's gradient rule.
Tensor packed_product(const Tensor& x, const PackedMatrix& w, bool transposed) {
  const Array in = x.data().to(float32).contiguous();
  Shape shape = x.shape();
  shape.back() = transposed ? w.rows : w.columns;
  const Array out = empty(shape, float32);
  if (const int64_t tokens = in.numel() / in.size(-1); tokens > 0) {
    (transposed ? times_transpose : times_itself)(
        {out.write<float>(), tokens, out.size(-1), out.size(-1), 1},
        {in.read<float>(), tokens, in.size(-1), in.size(-1), 1}, w.all());
  }
  return record("packed_linear", out,
                wrt(x, [=](const Tensor& grad) { return packed_product(grad, w, !transposed); }));
}

}  // namespace

Tensor packed_linear(const Tensor& x, const PackedMatrix& weight) {
  if (x.ndim() == 0 || x.size(-1) != weight.columns || weight.size() == 0) {
    throw ShapeError("packed_linear: weights of [{}, {}] need an input [..., {}], not {}",
                     weight.rows, weight.columns, weight.columns, x.shape());
  }
  return packed_product(x, weight, true);
}

}  // namespace gradus
