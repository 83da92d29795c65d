// Other spellings of the reductions.
#include <gradus/reduce.hpp>

namespace gradus {

Tensor amax(const Tensor& x, const Axes& axes, KeepDims keep) { return max(x, axes, keep); }
Tensor amin(const Tensor& x, const Axes& axes, KeepDims keep) { return min(x, axes, keep); }

Tensor Tensor::sum(const Axes& axes, KeepDims keep) const { return gradus::sum(*this, axes, keep); }
Tensor Tensor::mean(const Axes& axes, KeepDims keep) const {
  return gradus::mean(*this, axes, keep);
}
Tensor Tensor::prod(const Axes& axes, KeepDims keep) const {
  return gradus::prod(*this, axes, keep);
}
Tensor Tensor::max(const Axes& axes, KeepDims keep) const { return gradus::max(*this, axes, keep); }
Tensor Tensor::min(const Axes& axes, KeepDims keep) const { return gradus::min(*this, axes, keep); }
Tensor Tensor::argmax(const Axes& axes, KeepDims keep) const {
  return gradus::argmax(*this, axes, keep);
}
Tensor Tensor::argmin(const Axes& axes, KeepDims keep) const {
  return gradus::argmin(*this, axes, keep);
}
Tensor Tensor::any(const Axes& axes, KeepDims keep) const { return gradus::any(*this, axes, keep); }
Tensor Tensor::all(const Axes& axes, KeepDims keep) const { return gradus::all(*this, axes, keep); }
Tensor Tensor::var(const Axes& axes, KeepDims keep, Correction correction) const {
  return gradus::var(*this, axes, keep, correction);
}
Tensor Tensor::std(const Axes& axes, KeepDims keep, Correction correction) const {
  return gradus::std(*this, axes, keep, correction);
}

}  // namespace gradus
