// A layer norm without its weight and bias, or as variant 1 its gradient. A group does one row.
#version 450
#extension GL_GOOGLE_include_directive : require
#define AXES 2
#define VIEWS 3
#define EXTRAS 1
#include "gradus/piece.glsl"
const int threads = 64;
layout(local_size_x = threads) in;
layout(constant_id = 0) const int finds_gradient = 0;

layout(binding = 0) writeonly buffer Result { float result[]; };
layout(binding = 1) readonly buffer X { float x[]; };
layout(binding = 2) readonly buffer Grad { float grad[]; };

shared float board[threads];

int me = int(gl_LocalInvocationID.x);
int row = int(gl_WorkGroupID.x);
int width = shape[1];

int place(int view, int j) { return views[view].first + row * views[view].strides[0] + j; }

// Every thread brings the sum over its own columns, and gets back the mean over the row.
float mean_of(float mine) {
  barrier();  // someone may still be reading the last answer
  board[me] = mine;
  for (int reach = threads / 2; reach > 0; reach /= 2) {
    barrier();
    if (me < reach) board[me] += board[me + reach];
  }
  barrier();
  return board[0] / width;
}

// As in chapter 10, the mean is taken twice, since the first is rounded.
float rough = 0, rest = 0;
float centred(int j) {
  precise float difference = x[place(1, j)] - rough - rest;
  return difference;
}

float mean_of_centred(bool squared) {
  float sum = 0;
  for (int j = me; j < width; j += threads) sum += squared ? centred(j) * centred(j) : centred(j);
  return mean_of(sum);
}

void main() {
  rough = mean_of_centred(false);
  rest = mean_of_centred(false);
  const float scale = inversesqrt(mean_of_centred(true) + intBitsToFloat(extras[0]));
  if (finds_gradient == 0) {
    for (int j = me; j < width; j += threads) result[place(0, j)] = centred(j) * scale;
    return;
  }

  // With z the normalised x, it is scale (grad - mean(grad) - z mean(grad z)).
  vec2 sums = vec2(0);
  for (int j = me; j < width; j += threads) sums += grad[place(2, j)] * vec2(1, centred(j) * scale);
  const float shift = mean_of(sums[0]), slope = mean_of(sums[1]);
  for (int j = me; j < width; j += threads) {
    result[place(0, j)] = scale * (grad[place(2, j)] - shift - centred(j) * scale * slope);
  }
}
