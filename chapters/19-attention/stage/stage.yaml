- name: batches
  title: Multiply many matrices at once
  adds:
    - Tensor batched_matmul(Tensor a, Tensor b)
  hints:
    - Write it for Arrays first, as a loop around your matmul.
    - The rule is that of matmul, with batched_matmul in its place and transpose(1, 2).
  mistakes:
    - what: uses the first b for all
      replace: matrix(b, i)
      with: matrix(b, 0)
      says: a[i] and b[i]
    - what: forgets a transpose
      replace: a.data().transpose(1, 2), grad
      with: a.data(), grad
      says: axes to swap

- name: attention
  title: Look at the past
  adds:
    - Tensor attention(Tensor q, Tensor k, Tensor v)
  hints:
    - Two batched products, with a softmax between them. The scores are [B, T, T].
    - >-
      To hide the future, add a [T, T] array that is -1e9 where j > i and 0 elsewhere, before the
      softmax along the last axis.
  mistakes:
    - what: lets a position see the future
      replace: scores + Tensor(future)
      with: scores
      says: Hide the later ones
    - what: leaves out the root
      replace: constant(std::sqrt(D))
      with: constant(D)
      says: divided by sqrt(D)

- name: heads
  title: Look for several things at once
  adds:
    - SelfAttention::SelfAttention(int64_t width, int64_t heads, std::mt19937& random)
    - Tensor SelfAttention::operator()(Tensor x)
    - std::vector<Tensor> SelfAttention::parameters()
  hints:
    - The plain way is a loop over the heads, with narrow and cat along axis 2.
    - >-
      Or make each head a sequence of its own: reshape to [B, T, H, D], transpose(1, 2), reshape to
      [B * H, T, D]. Afterwards undo those three.
  mistakes:
    - what: reshapes without transposing
      replace: all.reshape({B, T, H, D}).transpose(1, 2)
      with: all
      says: mixes the positions
