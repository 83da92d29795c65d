// Graphs for testing the engine alone, with no Value in sight.
#pragma once

#include <gtest/gtest.h>

#include <gradus/engine.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {

// A node whose gradient is an integer, and whose slope to input i is i + 1.
struct ToyNode : Node {
  Gradients pass_back(const Gradient& gradient) override {
    ++turns;
    Gradients parts;
    for (int64_t i = 0; i < std::ssize(inputs); ++i) {
      parts.push_back(std::any_cast<int64_t>(gradient) * (i + 1));
    }
    return parts;
  }

  void add(Gradient& total, const Gradient& part) const override {
    total = std::any_cast<int64_t>(total) + std::any_cast<int64_t>(part);
  }

  int turns = 0;
};

using Toy = std::shared_ptr<ToyNode>;

inline Toy toy(std::string name, const std::vector<Toy>& inputs = {}) {
  Toy node = make_node<ToyNode>();
  node->op = std::move(name);
  for (const Toy& input : inputs) node->inputs.push_back(input);
  return node;
}

// Nodes named a, b, c, ... Each uses the one before it, and a few earlier ones in any position.
inline std::vector<Toy> random_graph(Generator& generator) {
  std::vector<Toy> nodes = {toy("a")};
  for (int64_t count = generator.integer(4, 12); std::ssize(nodes) < count;) {
    std::vector<Toy> inputs(generator.integer(1, 4));
    for (Toy& input : inputs) input = nodes[generator.integer(0, std::ssize(nodes))];
    inputs[generator.integer(0, std::ssize(inputs))] = nodes.back();
    nodes.push_back(toy(std::string(1, static_cast<char>('a' + nodes.size())), inputs));
  }
  return nodes;
}

// Such as "a() b(aa) c(ba)".
inline std::string listing(const std::vector<Toy>& nodes) {
  std::string text;
  for (const Toy& node : nodes) {
    text += node->op + "(";
    for (const auto& input : node->inputs) text += input->op;
    text += ") ";
  }
  return text;
}

}  // namespace gradus::test
