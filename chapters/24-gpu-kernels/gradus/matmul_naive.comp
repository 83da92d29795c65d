#version 450
#extension GL_GOOGLE_include_directive : require
#include "gradus/matrices.glsl"

void main() {
  const int row = int(gl_GlobalInvocationID.y);
  const int column = int(gl_GlobalInvocationID.x);
  // EXERCISE: Find one element of the result with a_at and b_at, and put it.
  if (row >= n || column >= m) return;
  float sum = 0;
  for (int i = 0; i < k; ++i) sum += a_at(row, i) * b_at(i, column);
  put(row, column, sum);
  // END EXERCISE
}
