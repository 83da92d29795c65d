#version 450
#extension GL_GOOGLE_include_directive : require
#include "gradus/matrices.glsl"

layout(constant_id = 0) const int R = 4;

// 16 steps along k, for each of the group's rows of a and columns of b. The 17th is never used.
shared float rows[16 * R][17];
shared float columns[16 * R][17];

// Thread (x, y) owns the group's rows y, y + 16, ... and its columns x, x + 16, ...
int y = int(gl_LocalInvocationID.y);
int x = int(gl_LocalInvocationID.x);
float sums[R * R];  // for its row r and its column c, sums[r * R + c]

void add_products_from_tiles() {
  // EXERCISE: For each of the 16 steps, add a product to each of the sums. Read each of the 2 R
  // | numbers that this takes from the tiles only once, into a variable or a float across[R].
  for (int i = 0; i < 16; ++i) {
    float across[R];
    for (int c = 0; c < R; ++c) across[c] = columns[x + 16 * c][i];
    for (int r = 0; r < R; ++r) {
      const float down = rows[y + 16 * r][i];
      for (int c = 0; c < R; ++c) sums[r * R + c] += down * across[c];
    }
  }
  // END EXERCISE
}

void main() {
  const int top = int(gl_WorkGroupID.y) * 16 * R;
  const int left = int(gl_WorkGroupID.x) * 16 * R;
  for (int r = 0; r < R; ++r) {
    for (int c = 0; c < R; ++c) sums[r * R + c] = 0;
  }
  for (int start = 0; start < k; start += 16) {
    for (int r = 0; r < R; ++r) {
      rows[y + 16 * r][x] = a_at(top + y + 16 * r, start + x);
      columns[x + 16 * r][y] = b_at(start + y, left + x + 16 * r);
    }
    barrier();
    add_products_from_tiles();
    barrier();
  }
  for (int r = 0; r < R; ++r) {
    for (int c = 0; c < R; ++c) {
      const int row = top + y + 16 * r, column = left + x + 16 * c;
      if (row < n && column < m) put(row, column, sums[r * R + c]);
    }
  }
}
