// From scores to probabilities, and from probabilities to choices.
#pragma once

#include <gradus/tensor.hpp>
#include <span>

namespace gradus {

/// `exp(x)`, scaled to add up to 1 along `axis`. It does not overflow, and minus infinity gives 0.
Tensor softmax(const Tensor& x, int64_t axis = -1);

/// `log(softmax(x))`, which stays finite where the probability itself would round to 0.
Tensor log_softmax(const Tensor& x, int64_t axis = -1);

/// `log(sum(exp(x)))`, without overflow.
Tensor logsumexp(const Tensor& x, const Axes& axes = {}, KeepDims keep = {});

/// Lays `weights` end to end from 0, and returns the one in whose stretch `point` falls. A stretch
/// includes its start, and not its end. Past them all, it is the last that is above 0.
int64_t landing_place(std::span<const double> weights, double point);

/// Draws one position from each row (the last axis), with chances in proportion to its weights.
/// They must be finite, none negative and not all 0. The result is `int64`, without that axis.
Tensor categorical(const Tensor& weights);

namespace slots {

/// `softmax` and `log_softmax` of floats with at least one element, along an axis that is in range
/// and not negative. The defaults put them together from simpler ops.
extern Slot<Tensor(const Tensor&x, int64_t axis)> softmax, log_softmax;

}  // namespace slots

}  // namespace gradus
