#include <gradus/matmul.hpp>
#include <private/card_ops.hpp>

namespace gradus::gpu {
namespace {

// One piece of the loops [batch, n, m, k], by chapter 24's fastest shader.
void multiply_piece(const Piece& piece) {
  const Shape& loops = piece.views[0].shape();
  const int64_t n = loops[1], m = loops[2], k = loops[3];
  Ints constants = {n, k, m, /*adds*/ piece.start[3] > 0 ? 1 : 0};
  std::vector<Binding> bindings;
  const auto describe = [&](const Array& view, int64_t down, int64_t across) {
    const Window window = window_on(view);
    bindings.push_back(window.binding);
    const Strides& strides = view.strides();
    for (const int64_t word : {int64_t{window.first}, strides[0], strides[down], strides[across]}) {
      constants.push_back(word);
    }
  };
  describe(piece.views[0], 1, 2);
  describe(piece.views[1], 1, 3);
  describe(piece.views[2], 3, 2);
  const int64_t each = std::min(n, m) >= 1024 ? 8 : 4;  // but a small product needs many groups
  dispatch(shaders::matmul_registers,
           {groups_for(m, 16 * each), groups_for(n, 16 * each), loops[0]}, bindings,
           {constants.begin(), constants.end()}, static_cast<int>(each));
  mark_written(piece.views[0]);
}

}  // namespace

Array matmul_on_card(const Array& a, const Array& b) {
  if (a.dtype() != float32 || a.numel() == 0 || b.numel() == 0) return {};
  const int64_t n = a.size(-2), k = a.size(-1), m = b.size(-1);
  const Shape loops = {a.numel() / (n * k), n, m, k};
  const Array result = empty({loops[0], n, m}, float32, device());
  const Views views = {stretched(result, 3, loops),
                       stretched(a.to(device()).reshape({-1, n, k}), 2, loops),
                       stretched(b.to(device()).reshape({-1, k, m}).T(), 1, loops)};
  for_each_piece(views, {most_groups, 64 * most_groups, 64 * most_groups, 512}, multiply_piece);
  return result.reshape(matmul_shape(a.shape(), b.shape()));
}

}  // namespace gradus::gpu
