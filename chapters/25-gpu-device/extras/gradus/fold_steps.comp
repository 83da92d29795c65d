// Folds along the last of four axes. The variant is `Op`'s number for add, maximum or minimum.
#version 450
#extension GL_GOOGLE_include_directive : require
#define AXES 4
#define VIEWS 2
#define EXTRAS 1
#include "gradus/maths.glsl"
#include "gradus/piece.glsl"
layout(local_size_x = 256) in;
layout(constant_id = 0) const int op = 1;

layout(binding = 0) buffer Result { float result[]; };
layout(binding = 1) readonly buffer X { float x[]; };

float combine(float a, float b) { return op == 1 ? a + b : op == 2 ? larger(a, b) : smaller(a, b); }

void main() {
  int at[VIEWS];
  if (!find_elements(3, at)) return;
  float folded = x[at[1]];
  for (int i = 1; i < shape[3]; ++i) folded = combine(folded, x[at[1] + i * views[1].strides[3]]);
  const bool goes_on = extras[0] != 0;
  result[at[0]] = goes_on ? combine(result[at[0]], folded) : folded;
}
