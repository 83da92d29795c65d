// Putting work off until its result is needed: `const Scope scope = lazy();`
#pragma once

#include <gradus/scope.hpp>
#include <gradus/tensor.hpp>

namespace gradus {

/// While the result lives, this thread's ops only check their arguments and note what to do. The
/// numbers are computed when they are first read, inside the scope or after it, and that is when an
/// integer division by zero is reported. Realize a tensor before another thread uses it.
///
/// Work does not wait for ever: once it alone keeps more than 16 MiB alive, and more than four of
/// the arrays that it reads, it is done.
///
/// These still compute at once:
///  - what makes numbers from nothing: `zeros`, `arange`, `randn`, ...;
///  - an elementwise op that makes one element, from inputs that are in memory;
///  - what writes: `assign_`, an optimiser's step, `index_add`, `scatter_add`, and the gradients of
///    slicing and picking;
///  - what must see the numbers: `nonzero`, a mask as an index, `topk`, `categorical`, and the
///    range checks on indices, class numbers and the chances given to `binary_cross_entropy`.
Scope lazy();
/// Computes at once again, inside a `lazy`.
Scope eager();
/// Whether this thread is putting work off. `GRADUS_LAZY=1` makes every thread start so.
bool is_lazy();

/// Whether the numbers of `x` are yet to be computed.
bool is_pending(const Tensor& x);

/// What reading `x` would do: its passes over memory in order, and the ops fused into each. A long
/// plan is cut short. Nothing is computed.
std::string plan_text(const Tensor& x);

}  // namespace gradus
