// What the three shaders for products have in common: a [n, k] times b [k, m] is the result [n, m].
// Groups lie across the result along x, and down it along y. Each z is another product of a batch.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) buffer Result { float result[]; };
layout(binding = 1) readonly buffer A { float a[]; };
layout(binding = 2) readonly buffer B { float b[]; };

struct Layout { int first, batch, down, across; };
layout(push_constant) uniform Constants {
  int n, k, m;
  bool adds;  // to what the result holds, so that a long product can be done in stretches
  Layout of_result, of_a, of_b;
};

int place(Layout matrix, int row, int column) {
  return matrix.first + int(gl_WorkGroupID.z) * matrix.batch + row * matrix.down +
         column * matrix.across;
}

// An element of a or of b. Beyond its edges, a matrix is 0.
float a_at(int row, int i) { return row < n && i < k ? a[place(of_a, row, i)] : 0; }
float b_at(int i, int column) { return i < k && column < m ? b[place(of_b, i, column)] : 0; }

// Writes an element of the result, which must exist.
void put(int row, int column, float sum) {
  const int at = place(of_result, row, column);
  result[at] = adds ? result[at] + sum : sum;
}
