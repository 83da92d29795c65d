#version 450
layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Result { float result[]; };
layout(binding = 1) readonly buffer X { float x[]; };
layout(push_constant) uniform Constants { int width; };

shared float board[256];
const float lowest = -3.4028234e38;  // of all finite floats

// Every thread of the group brings a number, and gets back the largest of them, or their sum.
float fold_group(float mine, bool wants_largest) {
  const int me = int(gl_LocalInvocationID.x);
  barrier();  // someone may still be reading the last answer
  board[me] = mine;
  for (int reach = 128; reach > 0; reach /= 2) {
    barrier();
    if (me < reach) {
      const float other = board[me + reach];
      board[me] = wants_largest ? max(board[me], other) : board[me] + other;
    }
  }
  barrier();
  return board[0];
}

void main() {
  const int me = int(gl_LocalInvocationID.x);
  const int first = int(gl_WorkGroupID.x) * width;  // of this group's row
  // EXERCISE: This thread's columns are me, me + 256, and so on. Go over them three times: for the
  // | row's largest number, for the total of its weights, and to write the shares.
  float peak = lowest;
  for (int j = me; j < width; j += 256) peak = max(peak, x[first + j]);
  peak = fold_group(peak, true);

  float total = 0;
  for (int j = me; j < width; j += 256) total += exp(x[first + j] - peak);
  total = fold_group(total, false);

  for (int j = me; j < width; j += 256) result[first + j] = exp(x[first + j] - peak) / total;
  // END EXERCISE
}
