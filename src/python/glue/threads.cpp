#include <pthread.h>
#include <unistd.h>

#include <glue/threads.hpp>
#include <gradus/lazy.hpp>
#include <gradus/matmul.hpp>
#include <gradus/parallel.hpp>
#include <gradus/pending.hpp>
#include <gradus/product.hpp>
#include <gradus/tensor_node.hpp>
#include <unordered_set>

namespace gradus::python {
namespace {

// Getting the GIL back can take milliseconds, so shorter work than this keeps it.
constexpr int64_t long_chunks = 8;
constexpr double long_multiplications = 1 << 20;

thread_local bool keeping = false;
thread_local bool in_kernel = false;

// The GIL guards all of these.
int running_kernels = 0;
std::vector<const Walk*> walks;
decltype(slots::parallel_for)::Function* inner_parallel_for = nullptr;
decltype(slots::matmul)::Function* inner_matmul = nullptr;
decltype(slots::product32)::Function* inner_product = nullptr;

// Once Python is shutting down, it ends a daemon thread that asks for the GIL by unwinding its
// stack, which would run our destructors without the GIL. The thread sleeps here instead.
void or_sleep(const auto& call_python) {
  struct Sleeper {
    ~Sleeper() {
      while (unwinding) pause();
    }
    bool unwinding = true;
  } sleeper;
  call_python();
  sleeper.unwinding = false;
}

// Lasts for a kernel, and lets go of the GIL if that is wanted and safe. A kernel inside another
// may not have the GIL at all. And while deferred work is computed, a second thread that read the
// same tensor would begin it again.
class Released {
 public:
  explicit Released(bool wanted) : nested_(std::exchange(in_kernel, true)) {
    if (!wanted || nested_ || detail::is_realizing()) return;
    ++running_kernels;
    state_ = PyEval_SaveThread();
  }

  ~Released() noexcept(false) {
    in_kernel = nested_;
    if (state_ == nullptr) return;
    or_sleep([&] { PyEval_RestoreThread(state_); });
    --running_kernels;
  }

  Released(const Released&) = delete;
  Released& operator=(const Released&) = delete;

 private:
  bool nested_;
  PyThreadState* state_ = nullptr;
};

void releasing_parallel_for(int64_t count, int64_t grain, ChunkFunction body) {
  const Released released(!keeping && count / grain >= long_chunks);
  inner_parallel_for(count, grain, [&](int64_t begin, int64_t end) {
    const Scope inside(in_kernel, true);  // this may be a worker, which never has the GIL
    body(begin, end);
  });
}

Array releasing_matmul(const Array& a, const Array& b) {
  if (is_lazy()) return inner_matmul(a, b);  // which only makes a note
  // Reading may compute a pending storage, which changes it.
  a.realize();
  b.realize();
  const double work = static_cast<double>(a.numel()) * static_cast<double>(b.size(-1));
  const Released released(work >= long_multiplications);
  return inner_matmul(a, b);
}

// That of a linear layer, for one.
void releasing_product(const Product<float>& p) {
  const double work =
      static_cast<double>(p.a.rows * p.a.columns) * static_cast<double>(p.b.columns);
  const Released released(!keeping && work >= long_multiplications);
  inner_product(p);
}

// Of all the threads, only the one that forked lives on in the child.
void forget_other_threads() {
  running_kernels = 0;
  walks.clear();
}

}  // namespace

void release_gil_in_long_kernels() {
  wrap_kernels([] {
    inner_parallel_for = slots::parallel_for.fill(releasing_parallel_for);
    inner_matmul = slots::matmul.fill(releasing_matmul);
    inner_product = slots::product32.fill(releasing_product);
  });
  pthread_atfork(nullptr, nullptr, forget_other_threads);
}

void require_no_running_kernel(std::string_view what) {
  if (running_kernels > 0) throw Error("{}: another thread is computing; wait for it first", what);
}

nb::object call(nb::handle function, const nb::tuple& arguments, nb::handle keywords) {
  PyObject* result = nullptr;
  or_sleep([&] { result = PyObject_Call(function.ptr(), arguments.ptr(), keywords.ptr()); });
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

Scope keep_gil() { return {keeping, true}; }

Walk::Walk(const Tensors& roots) {
  for (const Tensor& root : roots) add(root);
  walks.push_back(this);
}

Walk::~Walk() { std::erase(walks, this); }

void Walk::add(const Tensor& root) {
  if (root.requires_grad()) roots_.push_back(root.node());
}

bool Walk::any() { return !walks.empty(); }

void Walk::require_none_through(const Tensor& root) {
  if (walks.empty() || !root.requires_grad()) return;
  std::unordered_set<const Node*> in_use;
  for (const Walk* walk : walks) {
    for (const auto& other : walk->roots_) {
      for (const Node* node : topological_order(*other)) in_use.insert(node);
    }
  }
  for (const Node* node : topological_order(*root.node())) {
    if (!node->op.empty() && in_use.contains(node)) {
      throw GradError("free_graph: a backward pass is still going through {}", node->op);
    }
  }
}

}  // namespace gradus::python
