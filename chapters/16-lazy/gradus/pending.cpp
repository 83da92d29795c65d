#include <cstring>
#include <gradus/lazy.hpp>
#include <gradus/pending.hpp>
#include <mutex>

namespace gradus::detail {
namespace {

thread_local bool realizing = false;

class Pending final : public Recipe {
 public:
  explicit Pending(Deferred work) : work_(std::move(work)) {}
  ~Pending() override;

  const Deferred& work() const { return work_; }

  void compute(std::byte* result) override {
    const Scope now = eager();
    const Scope busy(realizing, true);
    const Pass pass = prepare_pass(work_);
    if (work_.loop != nullptr) return run_pass(pass, result);
    const Array whole = work_.whole(work_.inputs).contiguous();
    std::memcpy(result, whole.read<std::byte>(), whole.numel() * item_size(whole.dtype()));
  }

 private:
  Deferred work_;
};

// As with the nodes of chapter 4, each link of a long chain would destroy the next, deeper and
// deeper. So the first to die keeps a list, and the others only add their inputs to it.
Pending::~Pending() {
  thread_local std::vector<Array>* doomed = nullptr;
  if (doomed != nullptr) {
    for (Array& input : work_.inputs) doomed->push_back(std::move(input));
    return;
  }
  doomed = &work_.inputs;
  while (!doomed->empty()) {
    const Array last = std::move(doomed->back());
    doomed->pop_back();
  }
  doomed = nullptr;
}

Array pending_array(Deferred work) {
  limit_backlog();
  const Shape shape = work.shape;
  const DType dtype = work.dtype;
  auto recipe = std::make_unique<Pending>(std::move(work));
  const std::vector<Array>& inputs = recipe->work().inputs;
  auto storage = std::make_shared<Storage>(numel(shape) * item_size(dtype), std::move(recipe));
  add_to_backlog(storage);

  static std::mutex readers_mutex;  // two threads may be reading the same weights
  const std::lock_guard lock(readers_mutex);
  for (const Array& input : inputs) input.storage()->add_reader(storage);
  return {std::move(storage), dtype, shape, contiguous_strides(shape), 0};
}

}  // namespace

Array defer(Deferred work) { return slots::defer(std::move(work)); }

const Deferred* deferred_in(const Array& x) { return deferred_in(*x.storage()); }

const Deferred* deferred_in(const Storage& storage) {
  const auto* pending = dynamic_cast<const Pending*>(storage.pending());
  return pending == nullptr ? nullptr : &pending->work();
}

bool is_realizing() { return realizing; }

}  // namespace gradus::detail

constinit gradus::Slot<gradus::Array(gradus::detail::Deferred)> gradus::slots::defer =
    detail::pending_array;
