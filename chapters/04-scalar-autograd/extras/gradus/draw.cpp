#include <fmt/format.h>

#include <gradus/value.hpp>

namespace gradus {
namespace {

// The nodes from the leaves on, each with a number and a name.
struct Listing {
  explicit Listing(const Value& root) {
    const std::vector<Node*> order = topological_order(root.node());
    for (auto node = order.rbegin(); node != order.rend(); ++node) {
      numbers[*node] = nodes.size();
      nodes.push_back(static_cast<const ValueNode*>(*node));
    }
  }

  std::string name(const Node* node) const {
    const std::string& label = nodes[numbers.at(node)]->label;
    return label.empty() ? fmt::format("v{}", numbers.at(node)) : label;
  }

  // Such as "c = a * b" or "y = tanh(c)". A leaf is only its name.
  std::string formula(const Node* node) const {
    if (node->inputs.empty()) return name(node);
    std::string operands;
    const bool infix = node->op.size() == 1 && node->inputs.size() == 2;
    for (const auto& input : node->inputs) {
      if (!operands.empty()) operands += infix ? " " + node->op + " " : ", ";
      operands += name(input.get());
    }
    return name(node) + " = " + (infix ? operands : node->op + "(" + operands + ")");
  }

  std::vector<const ValueNode*> nodes;
  std::unordered_map<const Node*, size_t> numbers;
};

std::string escaped(const std::string& text) {
  std::string result;
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result;
}

}  // namespace

std::string to_string(const Value& value) {
  return fmt::format("Value({:.6g}, grad={:.6g})", value.data(), value.grad());
}

std::string graph_text(const Value& root) {
  const Listing listing(root);
  std::string text = fmt::format("{:<20} {:>10} {:>10}\n", "node", "value", "gradient");
  for (const ValueNode* node : listing.nodes) {
    text +=
        fmt::format("{:<20} {:>10.4g} {:>10.4g}\n", listing.formula(node), node->data, node->grad);
  }
  return text;
}

std::string graph_dot(const Value& root) {
  const Listing listing(root);
  std::string text = "digraph {\n  rankdir=LR\n  node [shape=box, style=rounded]\n";
  for (const ValueNode* node : listing.nodes) {
    const size_t number = listing.numbers.at(node);
    text += fmt::format("  n{} [label=\"{}\\nvalue {:.4g}\\ngradient {:.4g}\"]\n", number,
                        escaped(listing.formula(node)), node->data, node->grad);
    for (size_t i = 0; i < node->inputs.size(); ++i) {
      text += fmt::format("  n{} -> n{} [label=\"{:.4g}\"]\n",
                          listing.numbers.at(node->inputs[i].get()), number, node->slopes[i]);
    }
  }
  return text + "}\n";
}

}  // namespace gradus
