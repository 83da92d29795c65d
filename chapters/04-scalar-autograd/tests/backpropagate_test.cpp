#include <tests/toy_graph.hpp>

namespace gradus {
namespace {

using test::Toy;
using test::toy;

bool all(const Node& /*node*/) { return true; }

// `nodes` runs from the leaves to the root.
GradientTable run(const std::vector<Toy>& nodes, int64_t seed,
                  const std::function<bool(const Node&)>& wanted = all) {
  std::vector<Node*> order;
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) order.push_back(node->get());
  return backpropagate(order, seed, [&](const Node& node) { return wanted(node); });
}

int64_t gradient(const GradientTable& table, const Node& node) {
  const auto entry = table.find(&node);
  if (entry != table.end() && entry->second.has_value())
    return std::any_cast<int64_t>(entry->second);
  ADD_FAILURE() << "The table has no gradient for " << node.op << ". Was it erased or moved from?";
  return 0;
}

TEST(Backpropagate, TheFirstNodeGetsTheSeed) {
  const Toy a = toy("a");
  EXPECT_EQ(gradient(run({a}, 5), *a), 5) << "The seed is not always 1.";
}

TEST(Backpropagate, EachInputGetsItsOwnPart) {
  const Toy a = toy("a"), b = toy("b"), c = toy("c");
  const GradientTable table = run({a, b, c, toy("d", {a, b, c})}, 10);
  EXPECT_EQ(gradient(table, *a), 10);
  EXPECT_EQ(gradient(table, *b), 20) << "Part i of pass_back belongs to input i.";
  EXPECT_EQ(gradient(table, *c), 30) << "A node may have more than two inputs.";
}

TEST(Backpropagate, PartsThatMeetAddUp) {
  const Toy a = toy("a");
  EXPECT_EQ(gradient(run({a, toy("b", {a, a})}, 1), *a), 1 + 2)
      << "b(a, a) passes back 1 and 2. Do they add up, or overwrite each other?";
}

TEST(Backpropagate, ASharedNodePassesItsTotalBackOnce) {
  const Toy a = toy("a"), b = toy("b", {a}), c = toy("c", {b});
  const GradientTable table = run({a, b, c, toy("d", {b, c})}, 1);
  EXPECT_EQ(gradient(table, *a), 3) << "In d(b, c(b)), b gets 1 and 2, and passes on their sum.";
  EXPECT_EQ(b->turns, 1) << "Follow the order; do not follow each path.";
}

TEST(Backpropagate, KeepsOnlyWhatIsWanted) {
  const Toy a = toy("a"), b = toy("b"), c = toy("c", {a, b});
  const GradientTable table =
      run({a, b, c, toy("d", {c})}, 4, [](const Node& node) { return node.op == "b"; });
  EXPECT_EQ(gradient(table, *b), 8) << "A node that is not wanted still passes its gradient back.";
  EXPECT_EQ(table.size(), 1U) << "Erase the others, the root and the leaves too.";
}

TEST(Backpropagate, AnInputThatTheOrderLeavesOutStillGetsItsGradient) {
  const Toy a = toy("a"), b = toy("b", {a});
  const GradientTable table = run({toy("c", {b, b})}, 1);
  EXPECT_EQ(gradient(table, *b), 3) << "Only c is in the order, but its parts must still arrive.";
  EXPECT_EQ(b->turns, 0) << "Only the nodes in the order have a turn.";
}

// Its gradient is text, and it adds by joining.
struct TextNode : Node {
  Gradients pass_back(const Gradient& /*gradient*/) override {
    Gradients parts;
    for (size_t i = 0; i < inputs.size(); ++i) parts.push_back(std::string("x"));
    return parts;
  }

  void add(Gradient& total, const Gradient& part) const override {
    total = std::any_cast<std::string>(total) + op + std::any_cast<std::string>(part);
  }
};

TEST(Backpropagate, TheNodeThatReceivesAGradientDoesTheAdding) {
  const auto leaf = make_node<TextNode>();
  const auto root = make_node<TextNode>();
  leaf->op = "+";
  root->inputs = {leaf, leaf};
  const GradientTable table =
      backpropagate({root.get(), leaf.get()}, std::string(), [](const Node&) { return true; });
  EXPECT_EQ(std::any_cast<std::string>(table.at(leaf.get())), "x+x")
      << "Store the first part as it is, and give later ones to the input's add.";
}

// A node whose gradient is a shared pointer, which knows how many copies of it there are.
struct CountingNode : Node {
  Gradients pass_back(const Gradient& gradient) override {
    gradients_alive = std::any_cast<const std::shared_ptr<int>&>(gradient).use_count();
    return Gradients(inputs.size(), gradient);
  }
  void add(Gradient& /*total*/, const Gradient& /*part*/) const override {}

  int64_t gradients_alive = 0;  // at this node's turn
};

TEST(Backpropagate, AGradientThatIsNotWantedGoesOnceItIsPassedOn) {
  const auto leaf = make_node<CountingNode>();
  std::shared_ptr<Node> top = leaf;
  std::vector<Node*> order = {leaf.get()};
  while (order.size() < 100) {
    const auto next = make_node<CountingNode>();
    next->inputs.push_back(std::exchange(top, next));
    order.insert(order.begin(), next.get());
  }
  backpropagate(order, std::make_shared<int>(), [&](const Node& n) { return &n == leaf.get(); });
  EXPECT_LT(leaf->gradients_alive, 10)
      << "So many were still held at the end of a chain of 100, and each may be a large array. "
         "Erase a node's gradient straight after its turn, not when all have had theirs.";
}

TEST(Backpropagate, EveryGradientIsTheSumOfWhatItsUsersPassBack) {
  const auto check = [](Generator& random) {
    const std::vector<Toy> nodes = test::random_graph(random);
    const int64_t seed = random.integer(1, 100);
    SCOPED_TRACE("graph " + test::listing(nodes) + "with the seed " + std::to_string(seed));
    const GradientTable table = run(nodes, seed);
    for (const Toy& node : nodes) {
      int64_t owed = node == nodes.back() ? seed : 0;
      for (const Toy& user : nodes) {
        for (int64_t k = 0; k < std::ssize(user->inputs); ++k) {
          if (user->inputs[k] == node) owed += (k + 1) * gradient(table, *user);
        }
      }
      ASSERT_EQ(gradient(table, *node), owed)
          << "At node " << node->op << ". Do all its parts add up?";
    }
  };
  test::for_random_cases(check, 100);
}

TEST(Backpropagate, AnyChainLeavesOnlyTheGradientThatIsWanted) {
  const auto check = [](Generator& random) {
    // Each link is the second input of the next, so its gradient is twice as large.
    std::vector<Toy> nodes = {toy("first")};
    const int64_t links = random.integer(1, 20), seed = random.integer(1, 1000);
    for (int64_t i = 0; i < links; ++i) {
      const Toy side = toy("side");
      nodes.insert(nodes.end(), {side, toy("link", {side, nodes.back()})});
    }
    SCOPED_TRACE(testing::Message() << links << " links, with the seed " << seed);
    const GradientTable table = run(nodes, seed, [](const Node& n) { return n.op == "first"; });
    EXPECT_EQ(gradient(table, *nodes[0]), seed << links) << "Part i belongs to input i.";
    EXPECT_EQ(table.size(), 1U) << "Erase the gradients that are not wanted.";
  };
  test::for_random_cases(check, 100);
}

}  // namespace
}  // namespace gradus
