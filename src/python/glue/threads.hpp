// Tensors and graphs have no locks: the GIL is their lock. It is let go only inside long loops over
// raw memory, and these are the places where even that needs care.
#pragma once

#include <glue/convert.hpp>
#include <gradus/scope.hpp>

namespace gradus::python {

// Wraps the `parallel_for` and `matmul` slots of every set, from the next `set_kernels` on.
void release_gil_in_long_kernels();

// Refuses to go on with `what` while another thread is in such a kernel.
void require_no_running_kernel(std::string_view what);

// Calls code that is written in Python, in a way that is safe in a daemon thread at shutdown.
nb::object call(nb::handle function, const nb::tuple& arguments = {}, nb::handle keywords = {});

// While the result lives, only matrix products let go of the GIL. It is for code that updates what
// other threads can reach: an addition into `grad` must not be overtaken by another.
Scope keep_gil();

// A walk through the graphs behind some tensors. The engine holds plain pointers to their nodes,
// so until the walk is over nobody else may free them: neither a thread nor a gradient rule.
class Walk {
 public:
  explicit Walk(const Tensors& roots = {});
  ~Walk();
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;

  void add(const Tensor& root);
  // Whether any thread is on a walk.
  static bool any();
  // Refuses if freeing the graph behind `root` would take a node from any walk.
  static void require_none_through(const Tensor& root);

 private:
  std::vector<std::shared_ptr<TensorNode>> roots_;
};

}  // namespace gradus::python
