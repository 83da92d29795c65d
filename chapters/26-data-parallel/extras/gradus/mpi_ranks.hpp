// Ranks that are processes, on one machine or many. It is all in this header, so that the library
// needs no MPI. A program that wants it defines GRADUS_MPI, and is built with mpicxx.
#pragma once

#include <climits>
#include <exception>
#include <gradus/error.hpp>
#include <gradus/ranks.hpp>
#include <thread>

#ifdef GRADUS_MPI
#include <mpi.h>

namespace gradus {

/// The processes that mpiexec has started. A program may make one, once.
class MpiRanks : public Ranks {
 public:
  /// Joins them.
  MpiRanks() {
    int threads = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threads);  // only this thread talks
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &count_);
  }

  // After an error it leaves without a goodbye, which is how mpiexec knows to stop the others.
  ~MpiRanks() override {
    if (std::uncaught_exceptions() > 0) return;
    // Over TCP, MPICH 4.0 hangs if one rank hears another's goodbye before it has begun its own.
    MPI_Barrier(MPI_COMM_WORLD);
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    MPI_Finalize();
  }

  MpiRanks(const MpiRanks&) = delete;
  MpiRanks& operator=(const MpiRanks&) = delete;

  int rank() const override { return rank_; }
  int count() const override { return count_; }

  void send(std::span<const float> x, int to) override {
    MPI_Send(x.data(), length(x), MPI_FLOAT, to, 0, MPI_COMM_WORLD);
  }
  void receive(std::span<float> x, int from) override {
    MPI_Recv(x.data(), length(x), MPI_FLOAT, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  void all_reduce(std::span<float> x) override {
    MPI_Allreduce(MPI_IN_PLACE, x.data(), length(x), MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
  }
  void broadcast(std::span<float> x, int root) override {
    MPI_Bcast(x.data(), length(x), MPI_FLOAT, root, MPI_COMM_WORLD);
  }

 private:
  static int length(std::span<const float> x) {
    if (x.size() > INT_MAX) throw ValueError("{} numbers are too many for one message", x.size());
    return static_cast<int>(x.size());
  }

  int rank_ = 0;
  int count_ = 1;
};

}  // namespace gradus

#endif
