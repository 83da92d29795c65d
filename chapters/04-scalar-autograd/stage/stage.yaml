- name: value
  title: Compute with values
  adds:
    - Value::Value(double data)
    - double Value::data()
    - Value operator+(Value a, Value b)
    - Value operator-(Value a, Value b)
    - Value operator*(Value a, Value b)
    - Value operator/(Value a, Value b)
    - Value exp(Value x)
    - Value log(Value x)
    - Value tanh(Value x)
  hints:
    - A class around one double passes this step. Read the next one before you grow fond of it.
    - Inside namespace mine, your exp hides the one for doubles. Call that as std::exp.

- name: backward
  title: Send a gradient back through sums and products
  adds:
    - double Value::grad()
    - void Value::backward()
  hints:
    - >-
      A result must find its inputs again, even if they were temporaries. For each it needs one more
      number: its slope with respect to that input.
    - >-
      Let a Value be a shared_ptr to a node, which holds data, grad, and a list of inputs with their
      slopes. (With a tape, that list is an entry there.) A node may pass its gradient on only when
      all of it has come in.
    - |-
      On a tape, go through the entries from the last to the first. Otherwise sort the nodes:
      visit(node): if it has been seen, return; visit each of its inputs; append it to `order`.
      backward(): visit(this); set its grad to 1; then for each node of `order`, last first,
                  and for each of its inputs: input.grad += node.grad * slope.
  mistakes:
    - what: overwrites a gradient
      replace: grad += step->grad * edge.slope
      with: grad = step->grad * edge.slope
      says: add up, or overwrite
    - what: goes from the leaves up
      replace: std::reverse(order.begin(), order.end());
      with: ""
      says: Start from 1 at the result
    - what: walks every path, and only then drops the repeats
      replace: |-
        if (!seen.insert(node).second) return;
            for (const auto& edge : node->edges) again(again, edge.input.node());
            order.push_back(node);
      with: |-
        for (const auto& edge : node->edges) again(again, edge.input.node());
            if (seen.insert(node).second) order.push_back(node);
      says: once for each path
    - what: clears the leaves too
      replace: if (!step->edges.empty()) step->grad = 0;
      with: step->grad = 0;
      says: adds its gradient to the leaf

- name: slopes
  title: Give every op its slope
  hints:
    - >-
      a / b has the slopes 1 / b and -a / b^2. Those of exp and tanh are easiest from the result y:
      y, and 1 - y^2.
    - >-
      If memory leaks, look for a ring: a node that holds a shared_ptr to itself, perhaps inside a
      lambda. If you have a tape, is it emptied, or only set to zeros?
  mistakes:
    - what: takes the slope of tanh from its input
      replace: "1 - y * y"
      with: "1 - x.data() * x.data()"
      says: not 1 - x^2
    - what: keeps every node on a list
      replace: "  node_->grad += 1;"
      with: |-2
          static std::vector<Value> all;
          all.push_back(*this);
          node_->grad += 1;
      says: never freed
