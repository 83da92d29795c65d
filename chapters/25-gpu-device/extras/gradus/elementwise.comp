// Every elementwise op. The variant is its number in `Op`, and the driver keeps only that case.
#version 450
#extension GL_GOOGLE_include_directive : require
#define AXES 5
#define VIEWS 4
#define EXTRAS 2
#include "gradus/maths.glsl"
#include "gradus/piece.glsl"
layout(local_size_x = 256) in;
layout(constant_id = 0) const int op = 0;

layout(binding = 0) writeonly buffer Result { float result[]; };
layout(binding = 1) readonly buffer A { float as[]; };
layout(binding = 2) readonly buffer B { float bs[]; };
layout(binding = 3) readonly buffer C { float cs[]; };

float apply(float a, float b, float c) {
  const bool ordered = !is_nan(a) && !is_nan(b);
  switch (op) {
    case 1: return a + b;
    case 2: return larger(a, b);
    case 3: return smaller(a, b);
    case 4: return a - b;
    case 5: return a * b;
    case 6: return a / b;
    case 7: return -a;
    case 8: return power_of(a, b);
    case 9: return exp(a);
    case 10: return log_of(a);
    case 11: return a < 0 ? nan : sqrt(a);
    case 12: return tanh_of(a);
    case 13: return erf_of(a);
    case 14: return norm_cdf(a);
    case 15: return abs(a);
    case 16: return is_nan(a) ? a : sign(a);
    case 17: return 1 / (1 + exp(-a));
    case 18: return a / (1 + exp(-a));
    case 19: return float(ordered && a == b);
    case 20: return float(!ordered || a != b);
    case 21: return float(ordered && a < b);
    case 22: return float(ordered && a <= b);
    case 23: return float(ordered && a > b);
    case 24: return float(ordered && a >= b);
    case 25: return a != 0 ? b : c;
    case 26: return a * norm_cdf(a);
    case 27: return a * tanh_cdf(a);
    case 28: return b * (norm_cdf(a) + a * norm_density(a));  // gelu's rule, for the gradient b
    case 29: return b * (tanh_cdf(a) + a * tanh_density(a));
    default: return a;
  }
}

// Whether an operand is one number, whose bits stand where its first element's place would.
bool is_number(int view) { return (extras[0] >> view & 1) != 0; }

void main() {
  int at[VIEWS];
  if (!find_elements(AXES, at)) return;
  const float y = apply(is_number(1) ? intBitsToFloat(at[1]) : as[at[1]],
                        is_number(2) ? intBitsToFloat(at[2]) : bs[at[2]],
                        is_number(3) ? intBitsToFloat(at[3]) : cs[at[3]]);
  const bool gives_bool = extras[1] != 0;
  result[at[0]] = gives_bool ? float((floatBitsToUint(y) << 1) != 0) : y;
}
