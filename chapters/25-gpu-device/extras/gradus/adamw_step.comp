// Chapter 11's step of AdamW, in one pass.
#version 450
#extension GL_GOOGLE_include_directive : require
#define AXES 1
#define VIEWS 4
#define EXTRAS 7
#include "gradus/piece.glsl"
layout(local_size_x = 256) in;

layout(binding = 0) buffer Weight { float weight[]; };
layout(binding = 1) buffer M { float m[]; };
layout(binding = 2) buffer V { float v[]; };
layout(binding = 3) readonly buffer Grad { float grad[]; };

float setting(int i) { return intBitsToFloat(extras[i]); }

void main() {
  int at[VIEWS];
  if (!find_elements(AXES, at)) return;
  const float new_in_m = setting(0), new_in_v = setting(1);
  const float m_correction = setting(2), v_correction = setting(3);
  const float lr = setting(4), kept = setting(5), eps = setting(6);
  const float g = grad[at[3]];
  const float mean = m[at[1]] = (1 - new_in_m) * m[at[1]] + new_in_m * g;
  const float square = v[at[2]] = (1 - new_in_v) * v[at[2]] + new_in_v * g * g;
  weight[at[0]] =
      weight[at[0]] * kept - lr * (mean / m_correction) / (sqrt(square / v_correction) + eps);
}
