#include <gradus/saved.hpp>

namespace gradus {

Saved::Saved(const Tensor& x) {
  // EXERCISE: Set x_ and version_. Copy no numbers.
  x_ = x;
  version_ = x.data().storage()->version();
  // END EXERCISE
}

const Tensor& Saved::operator*() const {
  // EXERCISE: Return the tensor. If its storage has been written to since, throw
  // | Overwritten("a saved tensor of shape {} has been overwritten", x_.shape()).
  if (x_.data().storage()->version() != version_) {
    throw Overwritten("a saved tensor of shape {} has been overwritten", x_.shape());
  }
  return x_;
  // END EXERCISE
}

}  // namespace gradus
