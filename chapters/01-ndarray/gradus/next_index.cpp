#include <gradus/shape.hpp>

namespace gradus {

bool next_index(Ints& index, const Shape& shape) {
  // EXERCISE: Move `index` on by one element, and return whether there was one to move to.
  for (int64_t axis = std::ssize(shape) - 1; axis >= 0; --axis) {
    if (++index[axis] < shape[axis]) return true;
    index[axis] = 0;  // this wheel has come full circle: carry to the one on its left
  }
  return false;
  // END EXERCISE
}

}  // namespace gradus
