#version 450
#extension GL_GOOGLE_include_directive : require
#include "gradus/matrices.glsl"

shared float a_tile[16][16];
shared float b_tile[16][16];

void main() {
  const int row = int(gl_GlobalInvocationID.y);
  const int column = int(gl_GlobalInvocationID.x);
  const int y = int(gl_LocalInvocationID.y);  // the same, within the group
  const int x = int(gl_LocalInvocationID.x);
  // EXERCISE: Go along k in steps of 16. At each, fetch one element of each tile, and then add 16
  // | products to your sum from the tiles alone.
  float sum = 0;
  for (int start = 0; start < k; start += 16) {
    a_tile[y][x] = a_at(row, start + x);
    b_tile[y][x] = b_at(start + y, column);
    barrier();  // until the tiles are full
    for (int i = 0; i < 16; ++i) sum += a_tile[y][i] * b_tile[i][x];
    barrier();  // until everyone has done with them
  }
  if (row < n && column < m) put(row, column, sum);
  // END EXERCISE
}
