// Pictures and windows for tests.
#pragma once

#include <gradus/windows.hpp>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {

// One picture of one channel.
inline Tensor picture(const Nested& rows) { return array(rows, float64).unsqueeze(0).unsqueeze(0); }

// Whole numbers from -(modulus / 2) up, in an order that has no symmetry to hide a mistake.
inline Tensor jumbled(const Shape& shape, int64_t step, int64_t modulus) {
  const auto element = [=](int64_t i) { return i * step % modulus - modulus / 2; };
  return tensor(generate(shape, float64, cpu, element), requires_grad);
}

// Small whole numbers, which add and multiply without rounding, in any layout.
inline Array whole_numbers(Generator& random, const Shape& shape, DType dtype) {
  const Array view = random_view(random, shape);
  const Array numbers = generate({view.offset() + 16 * view.numel() + 1}, dtype, cpu,
                                 [&](int64_t) { return random.integer(-4, 5); });
  return {numbers.storage(), dtype, shape, view.strides(), view.offset()};
}

// Pictures, and a window that fits in them.
struct Scene {
  Shape shape;
  Pair size;
  Slide slide;

  // Where element (i, j) of the window at place (p, q) is. It may be in the padding.
  Pair pixel(int64_t p, int64_t q, int64_t i, int64_t j) const {
    return {p * slide.stride.down + i * slide.dilation.down - slide.padding.down,
            q * slide.stride.across + j * slide.dilation.across - slide.padding.across};
  }

  bool is_inside(Pair at) const {
    return at.down >= 0 && at.down < shape[2] && at.across >= 0 && at.across < shape[3];
  }

  // Found by sliding the window until its far corner leaves the padding.
  Pair places() const {
    Pair count = 0;
    const auto corner = [&] {
      return pixel(count.down, count.across, size.down - 1, size.across - 1);
    };
    while (corner().down < shape[2] + slide.padding.down) ++count.down;
    while (corner().across < shape[3] + slide.padding.across) ++count.across;
    return count;
  }

  std::string text() const {
    return "pictures " + to_string(shape) + ", window " + to_string(size) + ", stride " +
           to_string(slide.stride) + ", padding " + to_string(slide.padding) + ", dilation " +
           to_string(slide.dilation);
  }
};

inline Scene random_scene(Generator& random) {
  const auto pair = [&](int64_t least, int64_t most) {
    return Pair{random.integer(least, most + 1), random.integer(least, most + 1)};
  };
  while (true) {
    const Pair extent = pair(1, 6);
    Scene scene = {{random.integer(1, 3), random.integer(1, 4), extent.down, extent.across},
                   pair(1, 3),
                   {pair(1, random.integer(1, 4)), pair(0, random.integer(0, 4)), pair(1, 2)}};
    if (scene.places().down > 0 && scene.places().across > 0) return scene;
  }
}

// Calls `check(scene, random)` many times, and stops at the first failure.
template <class Check>
void for_random_scenes(const Check& check, int count = 300) {
  for_random_cases(
      [&](Generator& random) {
        const Scene scene = random_scene(random);
        SCOPED_TRACE(scene.text());
        check(scene, random);
      },
      count);
}

inline DType either_float(Generator& random) {
  return random.integer(0, 2) == 0 ? float32 : float64;
}

}  // namespace gradus::test
