- name: leaf
  title: Wrap an array
  adds:
    - Tensor::Tensor(Array data)
    - Array Tensor::data()
    - Array Tensor::grad()
  hints:
    - Begin with a copy of your Value, with Array in place of double.
    - >-
      Array has no default constructor, unless you gave it one. A helper that makes an array full of
      one number will be wanted again and again.
  mistakes:
    - what: gives one zero for the whole gradient
      replace: broadcast_to(node_->grad, shape())
      with: node_->grad
      says: its tensor's shape

- name: graph
  title: Send an array of gradients back
  adds:
    - Tensor operator+(Tensor a, Tensor b)
    - Tensor operator*(Tensor a, Tensor b)
    - Tensor sum_to(Tensor x, Ints shape)
    - void Tensor::backward()
    - void Tensor::zero_grad()
    - Tensor Tensor::detach()
  hints:
    - >-
      A slope is no longer one number. Give each input a rule: a function from the gradient of the
      result to the gradient of that input.
    - >-
      The rule of + hands the gradient on. That of * multiplies it by the other operand's data. That
      of sum_to is broadcast_to.
    - >-
      Add gradients as total = total + part. Arrays share their numbers, so adding in place could
      change another node's gradient.
  mistakes:
    - what: keeps only the first gradient of a tensor
      replace: if (!is_first) entry->second = entry->second + part;
      with: (void)entry;
      says: Do its gradients add up
    - what: adds into a gradient that is shared
      replace: if (!is_first) entry->second = entry->second + part;
      with: |-
        if (!is_first && input.node()->edges.empty()) entry->second = entry->second + part;
        else if (!is_first) update(entry->second, part, std::plus());
      says: Did you then add into it
    - what: detaches nothing
      replace: return Tensor(data());
      with: return *this;
      says: a new leaf

- name: rules
  title: Add the other ops, and broadcasting
  adds:
    - Tensor operator-(Tensor a, Tensor b)
    - Tensor operator/(Tensor a, Tensor b)
    - Tensor exp(Tensor x)
    - Tensor log(Tensor x)
    - Tensor tanh(Tensor x)
    - Tensor broadcast_to(Tensor x, Ints shape)
  hints:
    - >-
      A row that was stretched over three rows was used three times. What happens to the gradients
      of a value that is used three times?
    - >-
      sum_to(part, the input's shape) undoes any broadcasting. Do it once, in backward, and no rule
      need know.
  mistakes:
    - what: does not sum what was stretched
      replace: if (part.shape() != input.shape()) part = sum_to(part, input.shape());
      with: ""
      says: used many times
    - what: lets a rule hold its own result
      replace: return {y, {{x, [=](const Array& grad) { return grad * y; }}}};
      with: |-
        const Tensor result(y, {{x, unchanged}});
          result.node()->edges[0].rule = [=](const Array& grad) { return grad * result.data(); };
          return result;
      says: never freed

- name: layouts
  title: Add the views and the matrix product
  adds:
    - Tensor Tensor::transpose(int64_t i, int64_t j)
    - Tensor Tensor::narrow(int64_t axis, int64_t start, int64_t count)
    - Tensor Tensor::reshape(Ints shape)
    - Tensor matmul(Tensor a, Tensor b)
  hints:
    - >-
      A view only moves elements, so its rule moves the gradients back. For matmul, let the shapes
      guide you: there is only one way to get that of a from grad and b.
    - >-
      For narrow, make zeros of the input's shape, narrow them in the same way, and write the
      gradient into that view. For y = a b, a gets grad b^T and b gets a^T grad.
  mistakes:
    - what: forgets a transpose
      replace: matmul(grad, b.data().transpose(0, 1))
      with: matmul(grad, b.data())
      says: a gets grad b^T
    - what: puts the gradient of a part at the start
      replace: update(whole.narrow(axis, start, count)
      with: update(whole.narrow(axis, 0, count)
      says: where the part came from
