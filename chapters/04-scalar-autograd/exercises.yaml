- name: value
  title: A number that remembers
  minutes: 10
  points: 10
  files: [gradus/value.cpp]
  tests: [ValueNode]
  task: |
    Write the constructor with which every op records its result, and the two things that the
    engine asks of a node. value.hpp has ValueNode and Edge, and engine.hpp has Node.

    A Gradient is a std::any that here holds a double. std::any_cast<double>(gradient) gives the
    number, and a double turns into a Gradient by itself. Gradients works like a std::vector.
  hints:
    - An input's gradient is the result's gradient times the op's own slope for that input.
    - >-
      pass_back and add work only on the gradients that they are given. The node's `grad` is where
      the answer will be kept at the very end, and neither touches it.
    - >-
      The constructor belongs to Value, so it may read edge.input.node_. Push that on to
      node_->inputs, and edge.slope on to node_->slopes.
  mistakes:
    - what: multiplies by the node's stored gradient
      replace: "std::any_cast<double>(gradient) * slope"
      with: "grad * slope"
      says: the gradient that is passed in
    - what: lets a part overwrite the total
      replace: "std::any_cast<double>(total) + "
      with: ""
      says: Put the sum of the two back
    - what: points to a copy of each input
      replace: "push_back(edge.input.node_)"
      with: "push_back(std::make_shared<ValueNode>(edge.input.node()))"
      says: each input's own node

- name: value_ops
  title: Each op and its slopes
  minutes: 15
  points: 15
  files: [gradus/value_ops.cpp]
  tests: [ValueOps]
  needs: [value]
  task: |
    Each op returns Value(op, result, {{input, slope}, ...}): its name, its result as a double, and
    for each input the slope of the result with respect to that input. operator+ and exp are done
    for you. The slopes must be right at 0 too; value.hpp says what pow and relu do there.
  hints:
    - To find the slope for one input, treat the other as a constant. Work on data(), not on values.
    - With y for the result, a / b has the slopes 1 / b and -y / b, and tanh has 1 - y * y.
    - pow's slope is exponent * std::pow(x, exponent - 1), but plain 0 when the exponent is 0. In
      relu ask whether x <= 0, which is false for NaN.
  mistakes:
    - what: gives each factor its own value as its slope
      replace: "{{a, b.data()}, {b, a.data()}}"
      with: "{{a, a.data()}, {b, b.data()}}"
      says: Are the two slopes swapped?
    - what: loses the divisor's minus sign
      replace: -y / b.data()
      with: y / b.data()
      says: -1/b^2
    - what: uses the input of tanh for its slope
      replace: 1 - y * y
      with: 1 - x.data() * x.data()
      says: comes from its result
    - what: leaves a copied op with the name of the original
      replace: Value("-",
      with: Value("+",
      says: The first argument names the op

- name: backpropagate
  title: Pass the gradients back
  minutes: 20
  points: 20
  files: [gradus/backpropagate.cpp]
  tests: [Backpropagate]
  task: |
    `order` lists a graph from its root, with each node before its inputs. Find the nodes'
    gradients, in a table from node to gradient. A Gradient is a std::any, and you never look
    inside: store the first part that reaches a node as it is, and hand each later one to that
    node's own add(total, part). A node that is not wanted still passes its gradient back.
    The order may stop short of the leaves: an input that is not in it gets its parts, but no turn.
    A gradient may be a large array, so drop one that is not wanted as soon as it is passed on.
  hints:
    - When a node's turn comes, its entry in the table is complete. Give that to pass_back.
    - table[input] makes an empty entry if there was none, and has_value() tells you which it was.
    - For input i of a node, either store parts[i] or call input->add(table[input], parts[i]).
      Erase the node's own entry after its turn, unless wanted(*node).
  mistakes:
    - what: lets a later part overwrite an earlier one
      replace: input->add(total, parts[i]);
      with: total = parts[i];
      says: overwrite each other
    - what: asks the sender to do the adding
      replace: input->add(
      with: node->add(
      says: the input's add
    - what: keeps every gradient
      replace: if (!wanted(*node)) table.erase(node);
      with: (void)wanted;
      says: Erase the others
    - what: drops nothing until the end
      replace: if (!wanted(*node)) table.erase(node);
      with: ""
      and:
        - replace: return table;
          with: |-
            std::erase_if(table, [&](const auto& entry) { return !wanted(*entry.first); });
            return table;
      says: straight after its turn

- name: topological_order
  title: Make each node wait its turn
  minutes: 30
  points: 30
  files: [gradus/order.cpp]
  tests: [TopologicalOrder]
  task: |
    A node may pass its gradient back only after every node that uses it has done so. Find an
    order, starting from the root, in which that holds; any such order will do. A node can be the
    input of many nodes, or twice of one, as in x * x. The time taken must grow with the number of
    edges, and not with the number of paths.
  hints:
    - Go through the graph twice. The first time, only count the edges that lead to each node.
    - A std::vector of nodes still to visit replaces recursion. While counting, push a node only
      the first time that you meet it.
    - The second time, start with just the root ready. Move a ready node to the order and take 1
      from the count of each of its inputs. An input whose count reaches 0 is ready.
  mistakes:
    - what: lists a node as soon as it is first seen
      replace: --uses[input.get()] == 0
      with: std::exchange(uses[input.get()], 0) > 0
      says: a must wait for both b and c
    - what: counts the edges below a shared node once for each path
      replace: ++uses[input.get()] == 1
      with: ++uses[input.get()] >= 1
      says: exactly once
    - what: starts from the leaves
      replace: return order;
      with: return {order.rbegin(), order.rend()};
      says: The root comes first

- name: value_backward
  title: Put the backward pass together
  minutes: 10
  points: 10
  files: [gradus/value_backward.cpp]
  tests: [Backward]
  needs: [value, value_ops, backpropagate, topological_order]
  task: |
    Have the engine find the gradient of this value with respect to every value that it depends on,
    itself included. Add each to the `grad` that is already in its node.

    The engine knows a node only as a Node*. Every one in this graph is really a ValueNode, so
    static_cast<ValueNode*>(node) is safe.
  hints:
    - You have written both halves. What does backpropagate need, and what gives you that?
    - >-
      Give backpropagate the topological order, a seed of 1.0, and a lambda that wants every node.
      Then go through the order again, and look up each node in the table.
  mistakes:
    - what: seeds the root with an int
      replace: "order, 1.0,"
      with: "order, 1,"
      says: write 1.0, not 1
    - what: overwrites the gradient of an earlier call
      replace: "->grad +="
      with: "->grad ="
      says: Each call adds 12 to what is there

- name: finite_differences
  title: A second opinion on every slope
  minutes: 20
  points: 20
  files: [gradus/finite_differences.cpp]
  tests: [FiniteDifferences]
  needs: [value, value_ops, backpropagate, topological_order, value_backward]
  task: |
    finite_differences finds slopes from the forward pass alone, as the rise over the run between
    x - nudge and x + nudge. `function` takes a std::vector<Value> and returns a Value, and
    std::vector<Value>(point.begin(), point.end()) makes a leaf of each coordinate.

    check_gradients compares those slopes, at the default nudge, with the gradients from backward.
    The two agree if |gradient - slope| / (1 + |slope|) is at most `tolerance`. A NaN never agrees.
  hints:
    - >-
      Write a lambda that takes a step, makes fresh leaves with coordinate i moved by that step, and
      returns the data() of the function there. Call it twice for each i.
    - >-
      In check_gradients, keep the leaves in a variable, so that you can ask them for their grad()
      after function(leaves).backward().
    - A NaN is neither above nor below anything. Throw if !(error <= tolerance).
  mistakes:
    - what: divides by one nudge, and not by two
      replace: "(2 * nudge)"
      with: "nudge"
      says: the run is twice the nudge
    - what: leaves each coordinate where it was nudged to
      replace: "std::vector<Value> moved(point.begin(), point.end());"
      with: ""
      and:
        - replace: "std::vector<double> slopes;"
          with: "std::vector<double> slopes; std::vector<Value> moved(point.begin(), point.end());"
      says: put back before the next is nudged
    - what: lets a NaN pass
      replace: "!(error <= tolerance)"
      with: "error > tolerance"
      says: Every comparison with a NaN is false

- name: descent
  title: Fit a line by walking downhill
  minutes: 15
  points: 15
  files: [practice/descent.cpp]
  tests: [Descent]
  needs: [value, value_ops, backpropagate, topological_order, value_backward]
  task: |
    Use the library. Write the loss of the model w * x + b, and gradient descent for any loss of
    any number of weights (see descent.hpp). Together they find the line through a set of points.
  hints:
    - Start from Value total(0), and add each squared miss with total = total + ...
    - A value's data never changes, so each step needs new leaves. Their gradients start at 0.
    - In each step fill a std::vector<Value> from the weights, call loss(leaves).backward(), and
      subtract rate * leaves[i].grad() from weights[i].
  mistakes:
    - what: walks uphill
      replace: "-= rate"
      with: "+= rate"
      says: points uphill
    - what: computes the mean on plain numbers
      replace: total / static_cast<double>(samples.size())
      with: Value(total.data() / static_cast<double>(samples.size()))
      says: a number with no history
    - what: keeps the first step's leaves
      replace: "for (int step = 0; step < steps; ++step) {\n    const std::vector<Value> leaves(weights.begin(), weights.end());"
      with: "const std::vector<Value> leaves(weights.begin(), weights.end());\n  for (int step = 0; step < steps; ++step) {"
      says: Is the gradient found anew
