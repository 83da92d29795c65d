// Pencil questions on lazy evaluation.
#include <demo/quiz.hpp>
#include <gradus/lazy.hpp>
#include <gradus/pending.hpp>
#include <gradus/tensor_ops.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

std::string passes_for(const Array& x) {
  const std::string plan = plan_text(x);
  return fmt::to_string(std::count(plan.begin(), plan.end(), ':'));  // one in each heading
}

Question layers() {
  const int64_t count = pick(2, 7);
  const Array w = ones({3, 3});
  Array x = ones({3, 3});
  for (int64_t i = 0; i < count; ++i) x = relu(matmul(x, w) * 2 + 1);
  return {format("`x = relu(matmul(x, w) * 2 + 1)` runs {} times in a lazy scope. How many passes "
                 "does reading `x` then take?",
                 count),
          passes_for(x), "Each product is a pass, and the three ops after it fuse into another."};
}

Question long_chain() {
  const int64_t count = pick(40, 200);
  Array x = ones({4});
  for (int64_t i = 0; i < count; ++i) x = x + 1;
  return {format("A pass holds at most {} steps. How many passes compute a chain of {} additions?",
                 detail::max_steps, count),
          passes_for(x), format("{} / {}, rounded up.", count, detail::max_steps)};
}

Question fusing() {
  const int64_t n = pick(2, 6), which = pick(0, 3);
  const Array y = exp(ones({n, n}));
  const std::array<Array, 4> views = {y.T(), y[0], y.T().T(), y.flatten().reshape({n, n})};
  const std::array<std::string, 4> names = {"y.T()", "y[0]", "y.T().T()",
                                            format("y.flatten().reshape({{{0}, {0}}})", n)};
  return {format("`y = exp(x)` is pending, with shape {}. Is the `exp` fused into `{} + x`? Say "
                 "yes or no.",
                 y.shape(), names[which]),
          detail::can_fuse(views[which], y.shape()) ? "yes" : "no",
          "It fuses only if the view reads all of y, in y's own shape and order."};
}

Question scratch() {
  const int64_t count = pick(3, 9);
  const bool returns = pick(0, 1) == 1;
  const Array x = ones({4}), first = exp(x);
  Array y = first;
  for (int64_t i = 0; i < count; ++i) y = tanh(y);
  y = y * (returns ? first : x);
  const std::vector<int> blocks = detail::share_blocks(detail::plan_pass(*detail::deferred_in(y)));
  return {format("A pass computes `e = exp(x)`, then a chain of {} `tanh`s that starts from `e`, "
                 "and multiplies the last by `{}`. How many blocks of scratch memory does it need?",
                 count, returns ? "e" : "x"),
          fmt::to_string(1 + *std::max_element(blocks.begin(), blocks.end())),
          returns ? "One block keeps e to the end, and the other steps take turns with two more."
                  : "x is in memory already, so the steps take turns with two blocks."};
}

Question overwritten() {
  const Array x = pick_numbers({2}).realize();
  const int64_t factor = pick(2, 5), value = pick(6, 9);
  const std::string before = text(x);
  const Array y = x * factor;
  assign_(x, value);
  return {format("`x` has the elements {}. In a lazy scope come `y = x * {}` and then `assign_(x, "
                 "{})`. What are the elements of `y + x`?",
                 before, factor, value),
          text(y + x), "y is computed just before x changes, so it has the old x, as if eager."};
}

}  // namespace

int main(int argc, char** argv) {
  const Scope scope = lazy();
  return run(argc, argv, {layers, long_chain, fusing, scratch, overwritten});
}
