// The work that is timed. It uses only what the stages' briefs name, and sets every number itself,
// so every correct library gives the same answers.
#pragma once

#include <cmath>
#include <functional>
#include <mine.hpp>
#include <random>
#include <string>
#include <vector>

namespace speed {

using mine::Array;
using mine::Tensor;
using Ints = std::vector<int64_t>;
using Work = std::function<Array()>;

// Numbers between -scale and scale, with no pattern that a kernel could use.
inline Array numbers(const Ints& shape, uint32_t seed, double scale = 1) {
  int64_t count = 1;
  for (const int64_t extent : shape) count *= extent;
  std::mt19937 random(seed);
  std::vector<double> values(count);
  for (double& x : values) x = scale * (static_cast<double>(random() % 2001) / 1000 - 1);
  return Array(values, shape);
}

// One number that changes if an element does, or if two change places.
inline double digest(Array array) {
  double total = 0, place = 0;
  for (const double x : array.to_vector()) total += std::abs(x) * (2 + std::sin(++place));
  return total;
}

// The gradient of the input, with unequal weights on the elements of the result.
inline Array gradient(Tensor input, Tensor result, const Array& weights) {
  input.zero_grad();
  sum_to(result * Tensor(weights), Ints()).backward();
  return input.grad();
}

// One step on 16 sequences of 32 tokens. It gives the new table of tokens.
inline Work training_step() {
  constexpr int64_t V = 64, B = 16, T = 32;
  std::mt19937 random(0);
  mine::GPT model(V, T, 64, 4, 2, random);
  uint32_t seed = 0;
  for (Tensor weight : model.parameters()) {
    assign(weight, numbers(Array(weight.data()).shape(), ++seed, 0.2));
  }
  random.seed(0);
  std::vector<Ints> shown(B, Ints(T));
  Ints targets;
  for (Ints& sequence : shown) {
    for (int64_t& token : sequence) {
      token = static_cast<int64_t>(random() % V);
      targets.push_back(static_cast<int64_t>(random() % V));
    }
  }
  return [=, adam = mine::Adam(model.parameters())]() mutable {
    adam.zero_grad();
    cross_entropy(model(shown).reshape(Ints{B * T, V}), targets).backward();
    adam.step(0.001);
    return Array(model.parameters()[0].data());
  };
}

inline std::vector<std::pair<std::string, Work>> workloads() {
  Array a = numbers({256, 256}, 1), b = numbers({256, 256}, 2), row = numbers({256}, 3);
  const Ints heads = {64, 32, 16};
  Tensor x(a), q(numbers(heads, 4)), k(numbers(heads, 5)), v(numbers(heads, 6));
  Array upstream = numbers(heads, 7);
  return {
      {"matmul", [=]() mutable { return matmul(a, b.transpose(0, 1)); }},
      {"broadcast", [=]() mutable { return a * b + row; }},
      {"layer_norm", [=]() mutable { return gradient(x, layer_norm(x), b); }},
      {"attention", [=]() mutable { return gradient(q, attention(q, k, v), upstream); }},
      {"step", training_step()},
  };
}

}  // namespace speed
