#version 450
layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Sums { float sums[]; };
layout(binding = 1) readonly buffer X { float x[]; };
layout(push_constant) uniform Constants { int count; };

shared float board[256];

void main() {
  const int i = int(gl_GlobalInvocationID.x);
  const int me = int(gl_LocalInvocationID.x);
  const int group = int(gl_WorkGroupID.x);
  // EXERCISE: Put this thread's number on the board, fold the board in half until one number is
  // | left, and write that to sums[group]. `half` is a reserved word.
  board[me] = i < count ? x[i] : 0;
  for (int reach = 128; reach > 0; reach /= 2) {
    barrier();
    if (me < reach) board[me] += board[me + reach];
  }
  if (me == 0) sums[group] = board[0];
  // END EXERCISE
}
