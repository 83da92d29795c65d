- name: shapes
  title: Find the shape in which two arrays meet
  adds:
    - Ints broadcast_shapes(Ints a, Ints b)
  hints:
    - It is easier once both shapes have the same length.
    - Put 1s in front of the shorter. Then go axis by axis, and mind that 1 against 0 gives 0.
  mistakes:
    - what: lines up from the left
      replace: b.insert(b.begin(), 1)
      with: b.push_back(1)
      says: on the left
    - what: takes the larger extent
      replace: if (a[axis] == 1) a[axis] = b[axis];
      with: if (a[axis] < b[axis]) a[axis] = b[axis];
      says: not the larger

- name: stretch
  title: Stretch an array without copying it
  adds:
    - Array broadcast_to(Array array, Ints shape)
  hints:
    - What does at() do with a position whose stride is 0?
    - >-
      Start from strides that are all 0. Copy in the array's own, lined up from the right, wherever
      the extent stays the same.
    - The array can stretch to the shape if broadcast_shapes of the two is that shape.
  mistakes:
    - what: copies
      replace: return array.view(shape, strides);
      with: return {array.view(shape, strides).to_vector(), shape};
      says: It is a view
    - what: keeps the stride of an extent of 1
      replace: "if (array.shape()[axis] == shape[added + axis]) "
      with: ""
      says: stride 0
    - what: takes the array for contiguous
      replace: array.strides()[axis]
      with: row_major_strides(array.shape())[axis]
      says: by their strides
