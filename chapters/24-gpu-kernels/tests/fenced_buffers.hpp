// A card says nothing of a write out of bounds or of a missing barrier, so the tests look for them.
#pragma once

#include <gradus/reductions.hpp>
#include <gradus/shaders.hpp>
#include <tests/needs_gpu.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {

inline constexpr int64_t fence_length = 16'384;

// A buffer of these numbers, and then many more that are `fence`.
inline gpu::Buffer fenced(const Array& x, float fence = NAN) {
  Array all = full({x.numel() + fence_length}, fence, float32);
  std::copy_n(x.to(float32).contiguous().read<float>(), x.numel(), all.write<float>());
  return gpu::upload(all);
}

// What `run` writes to a buffer for this shape. It fails the test if that writes any further.
inline Array written_by(const Shape& shape, FunctionRef<void(const gpu::Buffer&)> run) {
  constexpr float untouched = -777;
  const gpu::Buffer buffer = fenced(full(shape, untouched, float32), untouched);
  run(buffer);
  const int64_t count = numel(shape);
  const Array all = gpu::download(buffer, {count + fence_length});
  const float* first = all.read<float>();
  const float* stray =
      std::find_if(first + count, first + all.numel(), [](float x) { return x != untouched; });
  if (stray != first + all.numel()) {
    ADD_FAILURE() << "It wrote out of bounds, to element " << stray - first << " of a result that "
                  << "has " << count << ". Threads come in whole groups, so some have no element: "
                  << "they must not write.";
  }
  return all.narrow(0, 0, count).reshape(shape);
}

// How many of a shader's instructions match. In SPIR-V each begins with its length and its code.
inline int count_instructions(gpu::Shader shader, FunctionRef<bool(uint32_t, gpu::Code)> matches) {
  const gpu::Code words = shader();
  int count = 0;
  for (size_t i = 5; i < words.size(); i += words[i] >> 16) {
    count += matches(words[i] & 0xFFFF, words.subspan(i)) ? 1 : 0;
  }
  return count;
}

inline int barriers_in(gpu::Shader shader) {
  return count_instructions(shader, [](uint32_t code, gpu::Code) { return code == 224; });
}

// To declare shared arrays of one type takes one type of pointer, and to reach into them another.
inline bool uses_shared_memory(gpu::Shader shader) {
  const auto points_there = [](uint32_t code, gpu::Code words) {
    return code == 32 && words[2] == 4;
  };
  return count_instructions(shader, points_there) >= 2;
}

// The likely cause of wrong numbers from a shader that needs so many barriers.
inline std::string cause_in(gpu::Shader shader, int barriers, const std::string& otherwise) {
  if (barriers_in(shader) >= barriers) return otherwise;
  return "A barrier() is missing. One must stand between a write to shared memory and another "
         "thread's read of it, and one between that read and the next write.";
}

// Small whole numbers, whose sums and products are exact in any order.
inline Array whole_numbers(Generator& random, const Shape& shape) {
  return generate(shape, float32, cpu, [&](int64_t) { return random.integer(-9, 10); });
}

}  // namespace gradus::test
