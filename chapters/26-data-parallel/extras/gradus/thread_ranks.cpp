// Ranks that are threads, for lessons and tests.
#include <algorithm>
#include <condition_variable>
#include <gradus/error.hpp>
#include <gradus/ranks.hpp>
#include <mutex>
#include <thread>

namespace gradus {
namespace {

enum class Doing : std::uint8_t { working, sending, receiving, nothing };

struct Activity {
  Doing doing = Doing::working;
  int peer = 0;
  std::span<float> numbers{};
};

class Switchboard {
 public:
  explicit Switchboard(int count) : ranks_(count) {}

  int count() const { return static_cast<int>(ranks_.size()); }

  // Returns when the peer has come with the other half of the message.
  void meet(int me, Activity mine) {
    if (mine.peer < 0 || mine.peer >= count() || mine.peer == me) {
      throw ValueError("rank {} of {} cannot talk to rank {}", me, count(), mine.peer);
    }
    std::unique_lock lock(mutex_);
    const bool sends = mine.doing == Doing::sending;
    Activity& theirs = ranks_[mine.peer];
    if (theirs.doing == (sends ? Doing::receiving : Doing::sending) && theirs.peer == me) {
      const std::span<float> from = (sends ? mine : theirs).numbers;
      const std::span<float> to = (sends ? theirs : mine).numbers;
      if (from.size() != to.size()) {
        throw ValueError("a message of {} numbers came where {} were expected", from.size(),
                         to.size());
      }
      std::copy(from.begin(), from.end(), to.begin());
      theirs = {};
      return changed_.notify_all();
    }
    ranks_[me] = mine;
    look_for_deadlock();
    changed_.wait(lock, [&] { return ranks_[me].doing == Doing::working || failure_; });
    if (std::exchange(ranks_[me], {}).doing != Doing::working) throw Error("another rank failed");
  }

  void leave(int me, const std::exception_ptr& error) {
    const std::lock_guard lock(mutex_);
    ranks_[me].doing = Doing::nothing;
    if (!failure_) failure_ = error;
    look_for_deadlock();
    changed_.notify_all();
  }

  void throw_first_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void look_for_deadlock() {
    std::string waits;
    for (int i = 0; i < count(); ++i) {
      const Activity& rank = ranks_[i];
      if (rank.doing == Doing::working) return;
      if (rank.doing == Doing::nothing) continue;
      waits += "\n  rank " + std::to_string(i) + " waits to ";
      waits +=
          (rank.doing == Doing::sending ? "send to " : "receive from ") + std::to_string(rank.peer);
    }
    if (failure_ || waits.empty()) return;
    failure_ = std::make_exception_ptr(Error("deadlock: no rank can go on" + waits));
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Activity> ranks_;
  std::exception_ptr failure_;
};

class ThreadRanks : public Ranks {
 public:
  ThreadRanks(Switchboard& board, int rank, std::int64_t& sent)
      : board_(board), rank_(rank), sent_(sent) {}

  int rank() const override { return rank_; }
  int count() const override { return board_.count(); }

  void send(std::span<const float> numbers, int to) override {
    board_.meet(rank_, {Doing::sending, to, {const_cast<float*>(numbers.data()), numbers.size()}});
    sent_ += std::ssize(numbers);
  }

  void receive(std::span<float> numbers, int from) override {
    board_.meet(rank_, {Doing::receiving, from, numbers});
  }

 private:
  Switchboard& board_;
  int rank_;
  std::int64_t& sent_;
};

}  // namespace

void Ranks::all_reduce(std::span<float> numbers) { ring_all_reduce(*this, numbers); }

void Ranks::broadcast(std::span<float> numbers, int root) {
  if (rank() != root) return receive(numbers, root);
  for (int other = 0; other < count(); ++other) {
    if (other != root) send(numbers, other);
  }
}

std::vector<std::int64_t> run_as_threads(int count, FunctionRef<void(Ranks&)> program) {
  if (count < 1 || count > 64) throw ValueError("run_as_threads: takes 1 to 64, not {}", count);
  Switchboard board(count);
  std::vector<std::int64_t> sent(count, 0);
  std::vector<std::thread> threads(count);
  for (int rank = 0; rank < count; ++rank) {
    threads[rank] = std::thread([&, rank] {
      ThreadRanks ranks(board, rank, sent[rank]);
      try {
        program(ranks);
        board.leave(rank, nullptr);
      } catch (...) {
        board.leave(rank, std::current_exception());
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  board.throw_first_failure();
  return sent;
}

}  // namespace gradus
