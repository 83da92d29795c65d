- name: saved
  title: Notice a change to the past
  minutes: 5
  points: 5
  files: [gradus/saved.cpp]
  tests: [Saved]
  needs: []
  task: |
    A Saved, which gradus/saved.hpp declares, stands for a tensor until somebody writes to its
    numbers. Write its constructor, and the check that every read goes through.
  hints:
    - x.data().storage()->version() goes up with every write, through any view.
    - The constructor notes that number. operator* asks for it again, and throws
      Overwritten("some words") if the two differ.
  mistakes:
    - what: takes it that every tensor starts at version 0
      replace: version_ = x.data().storage()->version();
      with: ""
      says: Is the version noted?
    - what: keeps a copy of the numbers
      replace: x_ = x;
      with: x_ = x.data().copy();
      and:
        - replace: version_ = x.data()
          with: version_ = x_.data()
      says: Keep a handle
    - what: keeps the numbers without their history
      replace: x_ = x;
      with: x_ = x.detach();
      says: Keep the history too

- name: record
  title: From edges to a node
  minutes: 30
  points: 30
  files: [gradus/record.cpp]
  tests: [Record]
  needs: [saved]
  task: |
    Write both forms of record, and the end of their helper. The form with a wrt for each input
    arrives here as detail::record, with its edges in a list. Both return Tensor(result, node).
    gradus/record.hpp declares Edge and JointRule, and gradus/tensor_node.hpp the node, of which
    you fill in `inputs`, `rule` and perhaps `result`. The node's rule takes grad and y, and
    returns Parts: one gradient for each of the node's inputs, in their order.
    It runs long after record has returned. So let it capture neither `op`, which is only a view of
    a string (node->op is a copy), nor `inputs` or `result`, whose numbers it would keep alive.
    Save the result as the Array that it is: with its node, the node would own itself.
  hints:
    - A constant has no node, so it is left out of node->inputs, and its gradient out of the Parts.
      In the first form it is an edge whose input is null.
    - Gather the rules of the other edges in a vector, and capture that by value in
      node->rule = [rules](const Tensor& grad, const Tensor& y) { ... }. The result is kept with
      node->result = saved(result).
    - In the second form, capture the rule, a std::vector<bool> that says which inputs require a
      gradient, and node->op. Call the rule once, and pass on the gradients whose flag is set.
  mistakes:
    - what: wants every input to require a gradient
      replace: std::any_of(edges.begin()
      with: std::all_of(edges.begin()
      says: One input that requires a gradient is enough
    - what: makes an input of a constant's empty edge
      replace: if (!tracked(edge)) continue;
      with: ""
      says: A constant has no node to point at
    - what: saves the result whether or not a rule reads it
      replace: "if (edge.reads_result) "
      with: ""
      says: only if an edge reads it
    - what: hands the gradient of a constant to the next input
      replace: if (tracked[i]) parts.push_back(all[i]);
      with: if (tracked[i]) parts.push_back(all[parts.size()]);
      says: Did it get that of a constant?
    - what: keeps the inputs to ask which of them are constants
      replace: tracked, rule](
      with: tracked, inputs, rule](
      and:
        - replace: if (tracked[i])
          with: if (inputs[i].requires_grad())
      says: holds all their numbers

- name: arithmetic_rules
  title: The gradients of arithmetic
  minutes: 10
  points: 10
  files: [gradus/arithmetic_rules.cpp]
  tests: [ArithmeticRules]
  needs: [saved, record]
  task: |
    Multiplication is written for you. Do the same for a + b, -x, a - b and a / b: compute the
    numbers on data(), and give record() one wrt for each input. A rule returns grad times the
    slope, in Tensor ops. It can ignore broadcasting, which its node undoes afterwards.
  hints:
    - The slopes are those of chapter 04. Where a slope is 1, what does the rule return?
    - The rules of +, unary - and binary - read no operand, so they capture nothing. The slopes of
      a / b are 1 / b and -a / (b * b).
    - For a in a / b, write wrt(a, [b = saved(b)](const Tensor& grad) { return grad / b; }). The
      rule for b can save both operands, or take the result y as well and use the slope -y / b.
  mistakes:
    - what: gives what is subtracted the same gradient as the other side
      replace: "wrt(b, [](const Tensor& grad) { return -grad; })"
      with: "wrt(b, [](const Tensor& grad) { return grad; })"
      says: Is the minus sign there?
    - what: returns the slope without multiplying it by grad
      replace: "return -grad * y / b;"
      with: "return -y / b;"
      says: Is each slope multiplied by grad?
    - what: captures the divisor without saved()
      replace: "for_a = [b = saved(b)]"
      with: "for_a = [b]"
      says: through saved()

- name: unbroadcast
  title: A broadcast forwards is a sum backwards
  minutes: 15
  points: 15
  files: [gradus/unbroadcast.cpp]
  tests: [Unbroadcast]
  needs: [arithmetic_rules]
  task: |
    Give broadcast_to and sum_to their gradients; chapters 02 and 03 compute their numbers. Then
    write unbroadcast, which each node applies to the answers of its rules. The three call one
    another, so write them all before you expect a test to pass.
    Neither rule reads the numbers of x, so neither may keep them alive by capturing x.
  hints:
    - An element that was copied to five places collects five gradients. An element that was added
      into a sum gets that sum's gradient. Which two ops do those things?
    - The rules need the shape of x but not its numbers, so capture [from = x.shape()].
    - The rule of broadcast_to is sum_to(grad, from), and the other is its mirror image. unbroadcast
      sums to the shape if it differs, and in either case ends with to(dtype).
  mistakes:
    - what: takes equal ranks to mean that nothing was broadcast
      replace: "grad.shape() == shape"
      with: "grad.ndim() == std::ssize(shape)"
      says: The ranks are equal, yet axis 1 was stretched
    - what: converts the dtype only after a sum
      replace: "(grad.shape() == shape ? grad : sum_to(grad, shape)).to(dtype)"
      with: "grad.shape() == shape ? grad : sum_to(grad, shape).to(dtype)"
      says: Does an early return skip the dtype?
    - what: passes a sum's gradient on without stretching it
      replace: "return broadcast_to(grad, from);"
      with: "return grad;"
      says: the rule of sum gave a gradient of shape
    - what: captures x for the sake of its shape
      replace: "[from = x.shape()](const Tensor& grad) { return broadcast_to(grad, from); }"
      with: "[x](const Tensor& grad) { return broadcast_to(grad, x.shape()); }"
      says: Capture only its shape

- name: backward
  title: The backward pass
  minutes: 20
  points: 20
  files: [gradus/backward.cpp]
  tests: [TensorBackward]
  needs: [arithmetic_rules, unbroadcast]
  task: |
    Write both forms of Tensor::backward. Chapter 04's backpropagate does the walking, and
    gradus/tensor_node.hpp has plan_backward, which gives it the order, and found_for, which reads
    its table. Each Node here is a TensorNode: static_cast it to reach `keeps_grad` and `grad`.
    The seed goes in as a Tensor, and the nodes that are `wanted` are those that keep their grad.
    A grad has no history and shares its numbers with nothing. A pass that throws changes none.
  hints:
    - There are three steps, under a `const Scope unrecorded = no_grad();`. Plan, backpropagate, and
      go through the order once more to store what was found.
    - backpropagate takes the order, the seed and a lambda from a const Node& to whether it is
      wanted. found_for gives a tensor that is not defined() for every other node.
    - A node's grad is not defined() either until the first pass. Then it becomes a copy of what
      was found, and after that the sum of the two.
  mistakes:
    - what: overwrites the gradient that a leaf has
      replace: "total.defined() ? total.data() + found.data() : found.data().copy()"
      with: found.data().copy()
      says: adds the new gradient
    - what: stores the gradient that was found, and no copy
      replace: found.data().copy()
      with: found.data()
      says: Start each grad from a copy
    - what: keeps the gradients of the leaves alone
      replace: static_cast<const TensorNode&>(node).keeps_grad
      with: node.op.empty()
      says: retain_grad() sets keeps_grad
    - what: lets the scope end on the line where it begins
      replace: const Scope unrecorded = no_grad();
      with: (void)no_grad();
      says: Keep no_grad() in a variable

- name: matmul_rule
  title: The gradient of a matrix product
  minutes: 15
  points: 15
  files: [gradus/matmul_rule.cpp]
  tests: [MatmulRule]
  needs: [arithmetic_rules, unbroadcast, backward]
  task: |
    Record the matrix product, with a rule for each factor. Vectors have been turned into matrices
    before they reach you, but there may be batch axes in front of the last two.
  hints:
    - Take a as [2, 3] and b as [3, 4], so that grad is [2, 4]. How can grad and b make a [2, 3]?
    - Each rule is one matmul of grad and the other factor, transposed. T() swaps the last two axes
      only, and unbroadcast sums over any batch axes that were broadcast.
    - The rule for a captures [b = saved(b)] and returns matmul(grad, b->T()). In the rule for b,
      grad stands on the right.
  mistakes:
    - what: leaves out a transpose
      replace: "matmul(grad, b->T())"
      with: "matmul(grad, b)"
      says: shapes do not show a missing transpose
    - what: puts grad on the left in both rules
      replace: "matmul(a->T(), grad)"
      with: "matmul(grad, a->T())"
      says: which factor is on the left
    - what: reverses the batch axes too
      replace: "b->T()"
      with: "b->permute()"
      says: permute() reverses the batch axes too

- name: stuck_training
  title: Mend a model that will not learn
  minutes: 15
  points: 15
  files: [practice/stuck_training.cpp]
  tests: [StuckTraining]
  needs: [arithmetic_rules, unbroadcast, backward, matmul_rule]
  task: |
    This code compiles, throws nothing and reports the right loss, and the model learns nothing.
    It has three bugs. practice/stuck_training.hpp says what the two functions should do.
  hints:
    - Print the two terms of the loss, and after a step print model.w and model.w.grad(). A tensor
      with a history says requires_grad.
    - data() has numbers but no history. And a Tensor is a handle, so what does = change?
    - Compute the penalty from the tensor, write the new weights with assign_, and clear each
      gradient once it has been used.
  bugs:
    - replace: "pow(model.w, 2)"
      with: "pow(model.w.data(), 2)"
    - replace: "const Tensor& weight :"
      with: "Tensor weight :"
    - replace: "weight.assign_(weight - rate * weight.grad());\n    weight.zero_grad();"
      with: "weight = weight - rate * weight.grad();"
  mistakes:
    - what: swaps data() for detach(), which has no history either
      replace: "pow(model.w, 2)"
      with: "pow(model.w.detach(), 2)"
      says: Has a term of the loss lost its history?
    - what: gets the weights moving, but never clears their gradients
      replace: "weight.zero_grad();"
      with: ""
      says: Is the first step's gradient still there?

- name: view_rules
  title: Gradients through views
  minutes: 30
  points: 30
  files: [gradus/view_rules.cpp]
  tests: [ViewRules]
  needs: [arithmetic_rules, unbroadcast, backward]
  task: |
    A view moves elements without changing them, so its rule moves each element of grad back to
    where that element came from. transpose is written for you. Write the rules of reshape and of
    both forms of permute. None of them reads the input's numbers, so none may keep those alive by
    capturing a tensor. All of them run after the method has returned.
  hints:
    - For each view, ask which view of the result would give the input again. Apply that to grad.
    - A reshape is undone by a reshape to the old shape, and a swap by the same swap. For permute,
      follow a [2, 3, 4] through the order {1, 2, 0} on paper. The same order does not bring it back.
    - If axis i of the result came from axis order[i], the inverse has i at position order[i].
      Wrap a negative order[i] before you use it as a position.
  mistakes:
    - what: undoes a permutation with the same order
      replace: "grad.permute(inverse_of(order))"
      with: "grad.permute(order)"
      says: undoes a swap, but not a rotation
    - what: undoes the reversal of all the axes with a reshape
      replace: "[](const Tensor& grad) { return grad.permute(); }"
      with: "[old = shape()](const Tensor& grad) { return grad.reshape(old); }"
      says: all the axes are reversed
    - what: captures x for the sake of its shape
      replace: "[shape = x.shape()](const Tensor& grad) { return grad.reshape(shape); }"
      with: "[x](const Tensor& grad) { return grad.reshape(x.shape()); }"
      says: and no tensor

- name: slice_rules
  title: Take a part, and put it back
  minutes: 15
  points: 15
  files: [gradus/slice_rules.cpp]
  tests: [SliceRules]
  needs: [arithmetic_rules, unbroadcast, backward]
  task: |
    Every index and every narrow of a Tensor comes to take_part, with a function `pick` that takes
    that view of any array. Write take_part and put_back, each of which is the other's gradient.
    Neither rule reads any numbers, so neither may keep them alive by capturing a tensor.
  hints:
    - pick(whole) is a view, so assign_(pick(whole), numbers) writes into `whole`.
    - put_back starts from zeros(shape, part.dtype(), part.device()). Its rule gets a gradient of
      the whole, and wants only the part.
    - The rule of take_part captures [shape = x.shape(), pick] and calls put_back. The rule of
      put_back captures [pick] and calls take_part.
  mistakes:
    - what: makes the zeros in the default dtype
      replace: zeros(shape, part.dtype(), part.device())
      with: zeros(shape)
      says: loses digits
    - what: does not record the putting back
      replace: wrt(part, [pick]
      with: wrt(part.detach(), [pick]
      says: Is put_back recorded
    - what: captures x for the sake of its shape
      replace: "[shape = x.shape(), pick]"
      with: "[x, pick]"
      and:
        - replace: put_back(grad, shape, pick)
          with: put_back(grad, x.shape(), pick)
      says: Capture only its shape
