// GLSL promises little about NaN, infinity and numbers near 0, and has no erf. These keep to C's.
float infinity = uintBitsToFloat(0x7F800000);
float nan = uintBitsToFloat(0x7FC00000);

// By its bits, since a driver may assume that every float equals itself.
bool is_nan(float x) { return (floatBitsToUint(x) & 0x7FFFFFFF) > 0x7F800000; }

float larger(float a, float b) { return is_nan(a) ? a : is_nan(b) ? b : max(a, b); }
float smaller(float a, float b) { return is_nan(a) ? a : is_nan(b) ? b : min(a, b); }

float log_of(float x) {
  if (is_nan(x) || x < 0) return nan;
  return x == 0 ? -infinity : x == infinity ? x : log(x);
}

float tanh_of(float x) {
  if (abs(x) < 0.1) return x * (1 - x * x * (1.0 / 3 - x * x * 2.0 / 15));
  return is_nan(x) ? x : sign(x) * (1 - 2 / (exp(2 * min(abs(x), 20)) + 1));
}

// 1 - erf(x), from a Chebyshev fit that is within about one part in ten million.
float erfc_of(float x) {
  const float terms[10] = {0.17087277,  -0.82215223, 1.48851587, -1.13520398, 0.27886807,
                           -0.18628806, 0.09678418,  0.37409196, 1.00002368,  -1.26551223};
  const float t = 1 / (1 + abs(x) / 2);
  float power = 0;
  for (int i = 0; i < 10; ++i) power = power * t + terms[i];
  const float tail = t * exp(power - x * x);
  return x < 0 ? 2 - tail : tail;
}

float erf_of(float x) {
  if (abs(x) < 0.2) return 1.12837917 * x * (1 - x * x * (1.0 / 3 - x * x * (0.1 - x * x / 42)));
  return 1 - erfc_of(x);
}

// The bell curve and the area under it, and then the stand-ins that gelu's other form has for them.
float norm_density(float x) { return 0.39894228 * exp(-x * x / 2); }
float norm_cdf(float x) { return erfc_of(-0.70710678 * x) / 2; }

float tanh_cdf(float x) { return 1 / (1 + exp(-1.59576912 * x * (1 + 0.044715 * x * x))); }
float tanh_density(float x) {
  return tanh_cdf(x) * tanh_cdf(-x) * 1.59576912 * (1 + 0.134145 * min(x * x, 1e30));
}

float power_of(float x, float y) {
  if (is_nan(y)) return !is_nan(x) && x == 1 ? 1 : y;
  if (y == 0) return 1;
  if (is_nan(x) || y == 1) return x;
  if (y == 2) return x * x;
  const bool is_odd = abs(y) < 16777216 && mod(y, 2) == 1;
  if (x < 0 && x != -infinity && y != floor(y)) return nan;
  const float size = abs(x) == 1 ? 1 : exp(y * log_of(abs(x)));
  return is_odd && floatBitsToInt(x) < 0 ? -size : size;
}
