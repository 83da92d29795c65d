#include <gradus/networks.hpp>
#include <gradus/pieces.hpp>
#include <gradus/print.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;

EXAMPLE(on_the_card) {
  const Tensor w = tensor({1.0, 2.0, 3.0}, float32, requires_grad, "gpu");
  sum(tanh(w * 0.5)).backward();
  fmt::print("{} dispatches, {} downloads\n", gpu::traffic().dispatches, gpu::traffic().downloads);
  fmt::print("{:.3}\n", w.grad());
  fmt::print("{} dispatches, {} download\n", gpu::traffic().dispatches, gpu::traffic().downloads);
}

EXAMPLE(one_sine) {
  for (const bool with_sine : {false, true}) {
    const gpu::Traffic before = gpu::traffic();
    Array x = ones({256, 1024}, float32, "gpu");
    for (int layer = 0; layer < 10; ++layer) x = 2 * (with_sine ? sin(x) : tanh(x));
    const gpu::Traffic used = gpu::traffic() - before;
    fmt::print("on {}: {} MiB down, {} MiB up\n", x.device(), used.bytes_down >> 20,
               used.bytes_up >> 20);
  }
}

EXAMPLE(cutting) {
  const Shape loops = {4, 4, 6};                                     // n, m, k
  const gpu::Views views = {broadcast_to(empty({4, 4, 1}), loops),   // the result
                            broadcast_to(empty({4, 1, 6}), loops)};  // a
  gpu::cut_to_fit({views, {0, 0, 0}}, {.extents = {9, 9, 3}, .span = 12}, [](const auto& piece) {
    fmt::print("{} from {}\n", to_string(piece.views[0].shape()), to_string(piece.start));
  });
}
