#version 450
layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Result { float result[]; };
layout(binding = 1) readonly buffer A { float a[]; };
layout(binding = 2) readonly buffer B { float b[]; };
layout(push_constant) uniform Constants {
  int rows, columns;
  int a_strides[2];  // down, and across
  int b_strides[2];
};

void main() {
  const int i = int(gl_GlobalInvocationID.x);
  // EXERCISE: Element i of the result is in some row and column. Find those, and from them where
  // | each operand keeps its element.
  if (i >= rows * columns) return;
  const int row = i / columns;
  const int column = i % columns;
  result[i] = a[row * a_strides[0] + column * a_strides[1]] +
              b[row * b_strides[0] + column * b_strides[1]];
  // END EXERCISE
}
