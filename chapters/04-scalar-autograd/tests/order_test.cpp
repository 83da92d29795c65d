#include <tests/toy_graph.hpp>

namespace gradus {
namespace {

using test::Toy;
using test::toy;

// The names of the nodes, in the order found.
std::string order_of(const Toy& root) {
  std::string names;
  for (const Node* node : topological_order(*root)) names += node->op;
  return names;
}

TEST(TopologicalOrder, RunsFromTheRootToTheLeaves) {
  EXPECT_EQ(order_of(toy("a")), "a") << "The root is part of its own order.";
  EXPECT_EQ(order_of(toy("c", {toy("b", {toy("a")})})), "cba") << "The root comes first.";
}

TEST(TopologicalOrder, ASharedNodeComesOnceAfterAllItsUsers) {
  const Toy a = toy("a");
  EXPECT_EQ(order_of(toy("b", {a, a})), "ba") << "Both edges of b(a, a) lead to one node.";
  const std::string diamond = order_of(toy("d", {toy("b", {a}), toy("c", {a})}));
  EXPECT_TRUE(diamond == "dbca" || diamond == "dcba")
      << "d(b(a), c(a)) gave " << diamond << ", but a must wait for both b and c.";
}

TEST(TopologicalOrder, WhatLiesBelowASharedNodeComesOnceToo) {
  const Toy b = toy("b", {toy("a")});
  EXPECT_EQ(order_of(toy("c", {b, b})), "cba")
      << "Two paths lead to a in c(b, b), but only one edge. Look below b exactly once.";
}

TEST(TopologicalOrder, AShortCutDoesNotLetANodeJumpTheQueue) {
  const Toy a = toy("a");
  const Toy c = toy("c", {toy("b", {a})});
  EXPECT_EQ(order_of(toy("d", {a, c})), "dcba") << "In d(a, c(b(a))), a is seen early but waits.";
  EXPECT_EQ(order_of(toy("d", {c, a})), "dcba") << "In d(c(b(a)), a), a is seen early but waits.";
}

TEST(TopologicalOrder, HoldsJustWhatTheRootDependsOnEveryTime) {
  const Toy a = toy("a");
  const Toy b = toy("b", {a});
  const Toy c = toy("c", {a});
  EXPECT_EQ(order_of(b), "ba");
  EXPECT_EQ(order_of(c), "ca") << "Is something left over from the last call?";
  EXPECT_EQ(order_of(toy("b", {toy("a"), toy("a"), toy("a")})), "baaa")
      << "Visit every input, and tell nodes apart by address, not by op.";
}

TEST(TopologicalOrder, VisitsNodesAndNotPaths) {
  Toy top = toy("");
  for (int i = 0; i < 100; ++i) top = toy("", {top, top});  // 2^100 paths
  EXPECT_EQ(topological_order(*top).size(), 101U) << "Look below each node only once.";
}

TEST(TopologicalOrder, ALongChainNeedsALoopAndNotRecursion) {
  Toy top = toy("");
  for (int i = 0; i < 500'000; ++i) top = toy("", {top});
  EXPECT_EQ(topological_order(*top).size(), 500'001U);
}

// `nodes` ends with the root.
void expect_edges_to_point_forwards(const std::vector<Toy>& nodes) {
  const std::string order = order_of(nodes.back());
  SCOPED_TRACE("graph " + test::listing(nodes) + "gave " + order);
  ASSERT_EQ(order.size(), nodes.size()) << "Each node must come exactly once.";
  for (const Toy& node : nodes) {
    ASSERT_NE(order.find(node->op), std::string::npos) << node->op << " is missing.";
    for (const auto& input : node->inputs) {
      ASSERT_LT(order.find(node->op), order.find(input->op))
          << node->op << " must come before its input " << input->op << ".";
    }
  }
}

TEST(TopologicalOrder, EveryEdgeOfARandomTreePointsForwards) {
  const auto check = [](Generator& random) {
    std::vector<Toy> nodes = {toy("a")};
    for (const char name : std::string("bcdefghijkl").substr(0, random.integer(5, 12))) {
      const Toy input = toy({name});
      nodes[random.integer(0, std::ssize(nodes))]->inputs.push_back(input);
      nodes.insert(nodes.begin(), input);
    }
    expect_edges_to_point_forwards(nodes);
  };
  test::for_random_cases(check, 100);
}

TEST(TopologicalOrder, EveryEdgeOfARandomGraphPointsForwards) {
  test::for_random_cases(
      [](Generator& random) { expect_edges_to_point_forwards(test::random_graph(random)); }, 100);
}

}  // namespace
}  // namespace gradus
