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

namespace {

// A real card goes wrong in a new way each time.
[[maybe_unused]] const int in_software = setenv("GRADUS_GPU", "software", 0);

// The compiled shader, less its instructions number 224.
template <gpu::Shader shader>
gpu::Code without_barriers() {
  static std::vector<uint32_t> kept;
  const gpu::Code words = shader();
  kept.assign(words.begin(), words.begin() + 5);
  for (size_t i = 5; i < words.size(); i += words[i] >> 16) {
    if ((words[i] & 0xFFFF) != 224)
      kept.insert(kept.end(), &words[i], &words[i] + (words[i] >> 16));
  }
  return kept;
}

}  // namespace

EXAMPLE(too_soon) {
  const Array x = arange(1000, 1256);
  const gpu::Buffer result(256 * sizeof(float));
  gpu::dispatch(without_barriers<shaders::reverse>, {1}, {result, gpu::upload(x)}, {});
  const Array wrong = gpu::download(result, {256}) != x[slice({}, {}, -1)];
  fmt::print("{} of 256 are wrong\n", sum(wrong).item());
}
