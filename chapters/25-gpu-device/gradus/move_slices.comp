// Chapter 08's pick, or as variant 1 its spread. The axes are [outer, count, inner, extent].
#version 450
#extension GL_GOOGLE_include_directive : require
#define AXES 4
#define VIEWS 2
#define EXTRAS 1
#include "gradus/piece.glsl"
layout(local_size_x = 256) in;
layout(constant_id = 0) const int spreads = 0;

struct Link { int index, next, is_first; };
layout(binding = 0) buffer Result { float result[]; };
layout(binding = 1) readonly buffer X { float x[]; };
layout(binding = 2) readonly buffer Links { Link links[]; };

void main() {
  int at[VIEWS];
  if (!find_elements(3, at)) return;
  const int me = int(gl_GlobalInvocationID.x) / shape[2] % shape[1];
  const int home = links[me].index - extras[0];
  if (home < 0 || home >= shape[3]) return;  // it is in another piece of the table

  if (spreads == 0) {
    result[at[0]] = x[at[1] + home * views[1].strides[3]];
  } else if (links[me].is_first != 0) {
    float sum = 0;
    for (int i = me; i >= 0; i = links[i].next) sum += x[at[1] + (i - me) * views[1].strides[1]];
    result[at[0] + home * views[0].strides[3]] += sum;
  }
}
