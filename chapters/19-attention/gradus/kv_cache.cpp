#include <gradus/broadcast.hpp>
#include <gradus/kv_cache.hpp>

namespace gradus {
namespace {

// Writes `fresh` after the first `length` positions of `room`, or of a larger copy, and returns it.
Array with_more(Array room, int64_t length, const Array& fresh) {
  // EXERCISE: Positions lie along axis 2, and `room` is undefined at first. If it is too small,
  // | move what it holds to one that is twice as large as is needed, on the device of `fresh`.
  const int64_t needed = length + fresh.size(2);
  if (!room.defined() || needed > room.size(2)) {
    Shape shape = fresh.shape();
    shape[2] = 2 * needed;
    const Array larger = empty(shape, fresh.dtype(), fresh.device());
    if (length > 0) assign_(larger.narrow(2, 0, length), room.narrow(2, 0, length));
    room = larger;
  }
  assign_(room.narrow(2, length, fresh.size(2)), fresh);
  return room;
  // END EXERCISE
}

}  // namespace

void KVCache::append(const Tensor& new_keys, const Tensor& new_values) {
  check(new_keys, new_values);
  keys_ = with_more(keys_, length_, new_keys.data());
  values_ = with_more(values_, length_, new_values.data());
  length_ += new_keys.size(2);
}

Tensor KVCache::filled_part(const Array& room) const {
  if (!room.defined()) throw ValueError("KVCache: nothing has been appended yet");
  return room.narrow(2, 0, length_);
}

void KVCache::check(const Tensor& new_keys, const Tensor& new_values) const {
  if (new_keys.requires_grad() || new_values.requires_grad()) {
    throw GradError("KVCache: no gradient can flow through a cache; use it under no_grad()");
  }
  if (new_keys.ndim() != 4 || new_values.shape() != new_keys.shape()) {
    throw ShapeError("KVCache: keys and values need one shape [B, H, T, D], not {} and {}",
                     new_keys.shape(), new_values.shape());
  }
  if (new_values.dtype() != new_keys.dtype()) {
    throw DTypeError("KVCache: keys and values need one dtype, not {} and {}", new_keys.dtype(),
                     new_values.dtype());
  }
  if (!keys_.defined()) return;
  if (new_keys.narrow(2, 0, 0).shape() != keys_.narrow(2, 0, 0).shape()) {
    throw ShapeError("KVCache: holds {}, to which {} cannot be added; start a new cache",
                     keys().shape(), new_keys.shape());
  }
  if (new_keys.dtype() != keys_.dtype()) {
    throw DTypeError("KVCache: holds {}, and not {}", keys_.dtype(), new_keys.dtype());
  }
}

}  // namespace gradus
