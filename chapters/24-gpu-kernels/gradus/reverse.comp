#version 450
layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Result { float result[]; };
layout(binding = 1) readonly buffer X { float x[]; };

shared float board[256];  // one for each group

void main() {
  const int i = int(gl_GlobalInvocationID.x);
  const int me = int(gl_LocalInvocationID.x);  // from 0 to 255, in every group
  board[me] = x[i];
  barrier();
  result[i] = board[255 - me];
}
