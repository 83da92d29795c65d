// How many threads share the work of an op.
#pragma once

#include <gradus/machine.hpp>

namespace gradus {

/// How many threads an op may use, counting the one that calls it. Until it is set, this is
/// `GRADUS_NUM_THREADS`, or else `available_cores()`. No result depends on it.
int num_threads();

/// Sets that number, from 1 to 1024, for the whole process. Ops that are running are not disturbed.
void set_num_threads(int count);

namespace detail {

// What `num_threads` is until it is set. Throws ValueError if `GRADUS_NUM_THREADS` is no count.
int default_threads();

}  // namespace detail

}  // namespace gradus
