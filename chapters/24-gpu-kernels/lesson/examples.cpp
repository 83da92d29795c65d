#include <gradus/print.hpp>
#include <gradus/reductions.hpp>
#include <gradus/shaders.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;

EXAMPLE(first_dispatch) {
  const gpu::Buffer a = gpu::upload(array({1, 2, 3}));
  const gpu::Buffer b = gpu::upload(array({10, 20, 30}));
  const gpu::Buffer result(3 * sizeof(float));
  gpu::dispatch(shaders::add, {gpu::groups_for(3, 256)}, {result, a, b}, {3});
  fmt::print("{}\n", gpu::download(result, {3}));
}

EXAMPLE(a_million) {
  const gpu::Buffer numbers = gpu::upload(ones({1'000'000}));
  const float sum = gpu::total(numbers, 1'000'000);
  fmt::print("{}, in {} dispatches\n", sum, gpu::traffic().dispatches);
}
