// The two ops to write. If they need the inside of your Tensor, put them in mine/ and delete them
// here.
#pragma once

#include <mine.hpp>
#include <stdexcept>

namespace mine {

// 1 / (1 + e^-x) of each element. Its values and its gradient stay finite for any finite x.
inline Tensor sigmoid(Tensor /*x*/) { throw std::logic_error("sigmoid is not written yet"); }

// x is [B, T, C], w is [K, C, D], and the result is [B, T, D]:
//
//   y[b, t, d] = the sum over k and c of x[b, t - k * dilation, c] * w[k, c, d]
//
// A position before 0 counts as zeros. Refuse other shapes, and a dilation below 1.
inline Tensor causal_conv(Tensor /*x*/, Tensor /*w*/, int64_t /*dilation*/) {
  throw std::logic_error("causal_conv is not written yet");
}

}  // namespace mine
