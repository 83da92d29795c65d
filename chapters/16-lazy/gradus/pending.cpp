#include <cstring>
#include <gradus/keeper.hpp>
#include <gradus/lazy.hpp>
#include <gradus/pending.hpp>
#include <mutex>

namespace gradus::detail {
namespace {

thread_local bool realizing = false;

void compute(const Deferred& work, std::byte* result) {
  const Scope now = eager();
  const Scope busy(realizing, true);
  const Pass pass = prepare_pass(work);
  if (work.loop != nullptr) return run_pass(pass, result);
  const Array whole = work.whole(work.inputs).contiguous();
  std::memcpy(result, whole.read<std::byte>(), whole.numel() * item_size(whole.dtype()));
}

// As with the nodes of chapter 4, each link of a long chain would destroy the next, deeper and
// deeper. So the first to die keeps a list, and the others only add their inputs to it.
void let_go(std::vector<Array>& inputs) {
  thread_local std::vector<Array>* doomed = nullptr;
  if (doomed != nullptr) {
    for (Array& input : inputs) doomed->push_back(std::move(input));
    return;
  }
  doomed = &inputs;
  while (!doomed->empty()) {
    const Array last = std::move(doomed->back());
    doomed->pop_back();
  }
  doomed = nullptr;
}

// The keeper of a storage whose numbers have been put off, or which such work is going to read.
struct LazyKeeper final : Keeper {
  ~LazyKeeper() override {
    if (work) let_go(work->inputs);
  }

  void before_read(Memory& memory) override {
    if (!work) return;
    memory = slots::allocate(numel(work->shape) * item_size(work->dtype));
    compute(*work, memory.get());
    let_go(work->inputs);
    work.reset();
  }

  void before_write(Memory& memory) override {
    finish_readers();
    before_read(memory);
  }

  void finish_readers() {
    for (; !readers.empty(); readers.pop_back()) {
      if (const auto reader = readers.back().lock()) reader->read();
    }
  }

  void add_reader(const std::shared_ptr<Storage>& reader) {
    if (readers.size() == readers.capacity()) {
      std::erase_if(readers, [](const auto& other) { return other.expired(); });
      readers.reserve(2 * readers.size());  // so that the next sweep is a long way off
    }
    readers.push_back(reader);
  }

  std::optional<Deferred> work;
  std::vector<std::weak_ptr<Storage>> readers;
  int loans = 0;
};

std::mutex keepers_mutex;  // two threads may be reading the same weights

// It is appointed if need be. A storage on another device has a keeper of that kind, and gets null.
LazyKeeper* keeper_for(Storage& storage) {
  if (Keeper::of(storage) == nullptr) Keeper::appoint(storage, std::make_unique<LazyKeeper>());
  return dynamic_cast<LazyKeeper*>(Keeper::of(storage));
}

// Returns whether `reader` will hear of every write to its inputs.
bool sign_in(const std::shared_ptr<Storage>& reader, const std::vector<Array>& inputs) {
  const std::lock_guard lock(keepers_mutex);
  for (const Array& input : inputs) {
    LazyKeeper* keeper = keeper_for(*input.storage());
    if (keeper == nullptr || keeper->loans > 0) return false;
    keeper->add_reader(reader);
  }
  return true;
}

}  // namespace

Array defer(Deferred work) {
  limit_backlog();
  auto storage = std::make_shared<Storage>(numel(work.shape) * item_size(work.dtype), Memory());
  auto keeper = std::make_unique<LazyKeeper>();
  const Deferred& note = keeper->work.emplace(std::move(work));
  Keeper::appoint(*storage, std::move(keeper));
  add_to_backlog(storage);
  const Array result(storage, note.dtype, note.shape, contiguous_strides(note.shape), 0);
  return sign_in(storage, note.inputs) ? result : result.realize();
}

const Deferred* deferred_in(const Array& x) { return deferred_in(*x.storage()); }

const Deferred* deferred_in(const Storage& storage) {
  const auto* keeper = dynamic_cast<const LazyKeeper*>(Keeper::of(storage));
  return keeper != nullptr && keeper->work ? &*keeper->work : nullptr;
}

void count_loans(Storage& storage, int change) {
  std::unique_lock lock(keepers_mutex);
  LazyKeeper* keeper = keeper_for(storage);
  lock.unlock();
  if (keeper == nullptr) throw ValueError("memory on {} cannot be shared", storage.device());
  keeper->finish_readers();
  lock.lock();
  keeper->loans += change;
}

bool is_realizing() { return realizing; }

}  // namespace gradus::detail
