- name: cat
  title: Join pieces end to end
  adds:
    - Tensor cat(std::vector<Tensor> pieces, int64_t axis)
  hints:
    - Each piece fills one stretch of the result. Which view of the result is that?
    - >-
      Make the whole, and write each piece into whole.narrow(axis, start, its extent). Its rule is
      the same narrow of the gradient.
  mistakes:
    - what: starts every piece at 0
      replace: |-2
            start += count;

      with: ""
      says: where the last ended
    - what: gives every piece the first stretch
      replace: grad.narrow(axis, start, count)
      with: grad.narrow(axis, 0, count)
      says: where its own piece starts
    - what: lets a piece stretch
      replace: >-
        require(kept_shape(piece.shape(), axis) == across, "cat: only one axis may differ");
      with: ""
      says: must agree in every other axis

- name: stack
  title: Join pieces along a new axis
  adds:
    - Tensor stack(std::vector<Tensor> pieces, int64_t axis)
  hints:
    - You need no new rule.
    - Reshape each piece to have a 1 at that place, and cat along it.
  mistakes:
    - what: cuts the history
      replace: piece.reshape(shape)
      with: Tensor(piece.data().reshape(shape))
      says: start a new leaf
