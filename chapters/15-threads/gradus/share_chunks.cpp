#include <pthread.h>

#include <gradus/instruction_sets.hpp>
#include <gradus/pool.hpp>
#include <gradus/split_product.hpp>
#include <gradus/threads.hpp>
#include <memory>

namespace gradus {
namespace {

// The one pool of the process. It is never destroyed, so an op may run even while the program ends.
struct SharedPool {
  std::atomic<bool> taken = false;  // whoever sets this may use `pool` and `threads`
  std::unique_ptr<detail::Pool> pool = nullptr;
  int threads = 1;
  SharedPool* parents = nullptr;  // after a fork; kept so that it does not look like a leak
};

SharedPool* shared_pool = nullptr;

// A forked child has a copy of the pool but none of its threads. It must leave that copy alone.
void start_afresh() { shared_pool = new SharedPool{.parents = shared_pool}; }

void share_chunks(std::int64_t count, std::int64_t grain, ChunkFunction body) {
  const int threads = num_threads();
  SharedPool& shared = *shared_pool;
  // If the pool is taken, by another thread or by a loop around this one, the cores are busy
  // anyway. Doing the chunks here gives the same result, and cannot deadlock.
  if (threads == 1 || shared.taken.exchange(true)) {
    return slots::parallel_for.plain()(count, grain, body);
  }
  const auto give_back = [](SharedPool* borrowed) { borrowed->taken = false; };
  const std::unique_ptr<SharedPool, decltype(give_back)> loan(&shared);
  if (shared.threads != threads) {
    shared.pool = std::make_unique<detail::Pool>(threads - 1);
    shared.threads = threads;
  }
  detail::Job job(count, grain, body);
  shared.pool->run(job);
  job.rethrow();
}

}  // namespace

void offer_threads() {
  start_afresh();
  pthread_atfork(nullptr, nullptr, start_afresh);
  for (const InstructionSet set : instruction_sets()) {
    offer_kernels(name_of(set), [] {
      slots::parallel_for.fill(share_chunks);
      // With some to spare, a thread that is held up leaves its share to the others.
      slots::most_pieces.fill([]() -> std::int64_t { return 3 * num_threads() - 2; });
    });
  }
}

}  // namespace gradus
