// The inner loop of chapter 3, a vector at a time.
#pragma once

#include <gradus/loop.hpp>
#include <simd/vec.hpp>

namespace gradus::simd {
namespace {

// Elements i to i + n of an input with any step, one lane at a time.
template <class T>
Vec<T> gather(const T* x, int64_t step, int64_t i, int64_t n) {
  Vec<T> gathered = {};
  for (int64_t lane = 0; lane < n; ++lane) gathered[lane] = x[(i + lane) * step];
  return gathered;
}

// Writes elements i to i + n of the output. The lanes of a mask shrink to one byte each.
template <class T, class Result>
void put(std::byte* out, int64_t i, Result y, int64_t n) {
  if constexpr (std::is_same_v<Result, Vec<T>>) {
    store(reinterpret_cast<T*>(out) + i, y, n);
  } else {
    const auto bools = __builtin_convertvector(-y, Vec<std::int8_t, lanes<T>>);
    std::memcpy(out + i, &bools, n);
  }
}

// `k` lists the inputs. To flatten is to inline everything that the function calls.
template <class T, class Function, int... k>
[[gnu::flatten]] void vector_loop(Run run) {
  constexpr Function f;
  if (((run.step[k] != 0 && run.step[k] != 1) || ...)) {
    return for_each_vector<T>(run.count, [&](int64_t i, int64_t n) {
      put<T>(run.start[0], i, f(gather(run.data<T>(k), run.step[k], i, n)...), n);
    });
  }
  // An input with step 0 is read from a vector full of its one number, so the loop has no branch.
  const Vec<T> repeated[] = {splat(*run.data<T>(k))...};
  const T* const from[] = {run.step[k] == 1 ? run.data<T>(k)
                                            : reinterpret_cast<const T*>(&repeated[k - 1])...};
  for_each_vector<T>(run.count, [&](int64_t i, int64_t n) {
    put<T>(run.start[0], i, f(load(from[k - 1] + i * run.step[k], n)...), n);
  });
}

// The inner loop for a lambda of one, two or three vectors.
template <class T, class Function>
constexpr InnerLoop* loop_of(Function /*function*/) {
  if constexpr (std::is_invocable_v<Function, Vec<T>>) {
    return vector_loop<T, Function, 1>;
  } else if constexpr (std::is_invocable_v<Function, Vec<T>, Vec<T>>) {
    return vector_loop<T, Function, 1, 2>;
  } else {
    return vector_loop<T, Function, 1, 2, 3>;
  }
}

}  // namespace
}  // namespace gradus::simd
