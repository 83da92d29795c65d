// Vectors: several numbers side by side in one register, each in a lane of its own.
//
// The headers in this folder are compiled once for each instruction set. They keep to an anonymous
// namespace, or the linker would take three functions of one name for copies, and keep any one.
#pragma once

#include <cstdint>
#include <cstring>
#include <simd/part_vectors.hpp>
#include <type_traits>

namespace gradus::simd {
namespace {

using std::int64_t;

#if defined(__AVX512F__)
constexpr int vector_bytes = 64;
#elif defined(__AVX2__)
constexpr int vector_bytes = 32;
#else
constexpr int vector_bytes = 16;
#endif

// How many numbers of type T one register holds.
template <class T>
constexpr int lanes = vector_bytes / sizeof(T);

template <class T, int count>
struct VectorType {
  using type [[gnu::vector_size(count * sizeof(T))]] = T;
};

// Arithmetic and `?:` work on each lane. A comparison gives a mask: -1 where it holds, else 0.
template <class T, int count = lanes<T>>
using Vec = typename VectorType<T, count>::type;

using Floats = Vec<float>;
using Bits = Vec<std::int32_t>;

// The same bytes, read as another type.
template <class To, class From>
To bit_cast(From from) {
  return __builtin_bit_cast(To, from);
}

// `x` in every lane.
template <class T>
Vec<T> splat(T x) {
  return x - Vec<T>{};
}

// The first `n` lanes from memory, and `filler` in the others. Nothing past them is touched.
template <class T>
Vec<T> load(const T* from, int64_t n = lanes<T>, T filler = 0) {
  if (n == lanes<T>) {
    Vec<T> whole;
    std::memcpy(&whole, from, sizeof whole);  // one instruction, at any alignment
    return whole;
  }
  Vec<T> part = splat(filler);
  load_part(part, from, n * sizeof(T));
  return part;
}

// The first `n` lanes to memory.
template <class T>
void store(T* to, Vec<T> v, int64_t n = lanes<T>) {
  if (n == lanes<T>) {
    std::memcpy(to, &v, sizeof v);
  } else {
    store_part(to, v, n * sizeof(T));
  }
}

// Calls body(i, n) for the `n` elements from `i` on: whole vectors, and then what is left.
template <class T, class Body>
void for_each_vector(int64_t count, Body body) {
  int64_t i = 0;
  for (; i + lanes<T> <= count; i += lanes<T>) body(i, lanes<T>);
  if (i < count) body(i, count - i);
}

// Folds the lanes of one vector into one number, by folding its two halves together.
template <class T, int count = lanes<T>, class Combine>
T across(Vec<T, count> v, Combine combine) {
  if constexpr (count == 2) {
    return combine(v[0], v[1]);
  } else {
    struct Halves {
      Vec<T, count / 2> low, high;
    };
    const auto halves = bit_cast<Halves>(v);
    return across<T, count / 2>(combine(halves.low, halves.high), combine);
  }
}

}  // namespace
}  // namespace gradus::simd
