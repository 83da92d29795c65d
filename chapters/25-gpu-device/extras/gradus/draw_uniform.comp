// The numbers of chapter 01's generator. It scrambles a counter, so each thread can find its own.
#version 450
#extension GL_GOOGLE_include_directive : require
#define AXES 1
#define VIEWS 1
#define EXTRAS 2
#include "gradus/piece.glsl"
layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Result { float result[]; };

// Not every card has 64-bit integers. Ours are a low word, x, and a high one, y.
uvec2 plus(uvec2 a, uvec2 b) {
  uint carry;
  const uint low = uaddCarry(a.x, b.x, carry);
  return uvec2(low, a.y + b.y + carry);
}

uvec2 times(uvec2 a, uvec2 b) {
  uint high, low;
  umulExtended(a.x, b.x, high, low);
  return uvec2(low, high + a.x * b.y + a.y * b.x);
}

uvec2 stirred(uvec2 a, int by) { return a ^ uvec2(a.x >> by | a.y << (32 - by), a.y >> by); }

void main() {
  int at[VIEWS];
  if (!find_elements(AXES, at)) return;
  const uvec2 steps = times(uvec2(gl_GlobalInvocationID.x + 1, 0), uvec2(0x7F4A7C15, 0x9E3779B9));
  uvec2 bits = plus(uvec2(extras[0], extras[1]), steps);
  bits = times(stirred(bits, 30), uvec2(0x1CE4E5B9, 0xBF58476D));
  bits = times(stirred(bits, 27), uvec2(0x133111EB, 0x94D049BB));
  result[at[0]] = float(stirred(bits, 31).y >> 8) / 16777216;
}
