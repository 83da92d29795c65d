#version 450
layout(local_size_x = 256) in;  // threads in a group

layout(binding = 0) writeonly buffer Result { float result[]; };
layout(binding = 1) readonly buffer A { float a[]; };
layout(binding = 2) readonly buffer B { float b[]; };
layout(push_constant) uniform Constants { int count; };

void main() {
  const int i = int(gl_GlobalInvocationID.x);  // which thread this is, of all that were started
  // EXERCISE: Add the elements number i, if there are any.
  if (i >= count) return;
  result[i] = a[i] + b[i];
  // END EXERCISE
}
