- name: thread_per_chunk
  title: A thread for each chunk
  minutes: 10
  points: 10
  files: [practice/thread_per_chunk.cpp]
  tests: [ThreadPerChunk]
  needs: []
  task: |
    Write the function that practice/thread_per_chunk.hpp describes. A std::thread that is
    destroyed before it has been joined ends the whole program.
  hints:
    - Keep the threads in a std::vector. emplace_back with a lambda starts one.
    - The loop moves on while a thread is still starting, so the lambda needs its own copy of
      the chunk's bounds.
    - Use two loops. The first starts every thread, and the second joins every thread.
  mistakes:
    - what: joins each thread before starting the next
      replace: threads.emplace_back([body, begin, end] { body(begin, end); });
      with: std::thread([body, begin, end] { body(begin, end); }).join();
      says: before you join any
    - what: makes the last chunk a full one
      replace: std::min(begin + grain, count)
      with: begin + grain
      says: last chunk may be short
    - what: starts no threads
      replace: threads.emplace_back([body, begin, end] { body(begin, end); });
      with: body(begin, end);
      says: Start a thread for every chunk

- name: take_the_next_chunk
  title: A job that threads can share
  minutes: 20
  points: 20
  files: [gradus/job.cpp]
  tests: [Jobs]
  needs: []
  task: |
    Write Job::work, which gradus/job.hpp describes. Several threads will be in it at once.
    Inside catch (...), std::current_exception() gives the exception in a form that can be kept.
    The earliest chunk is the one with the lowest number, which may not be the first to throw.
    count_ may be the largest int64_t, so the end of a chunk must be found without overflow.
  hints:
    - next_++ gives each thread a number that no other gets. Keep it in a local variable, and do
      not look at next_ again to find out which chunk is yours.
    - To stop the others from taking more, set next_ to chunks_.
    - In the catch, lock failure_mutex_. Replace failure_ if it is empty, or if your chunk comes
      before failed_at_.
  mistakes:
    - what: makes the last chunk a full one
      replace: std::min(grain_, count_ - begin)
      with: grain_
      says: last chunk may be short
    - what: keeps the failure that happened first
      replace: "!failure_ || chunk < failed_at_"
      with: "!failure_"
      says: not the first to throw
    - what: goes on after a failure
      replace: "      next_ = chunks_;\n"
      with: ""
      says: no more may be taken
    - what: adds the grain before it compares
      replace: begin + std::min(grain_, count_ - begin)
      with: std::min(begin + grain_, count_)
      says: overflows here

- name: counting_bell
  title: A bell that loses no ring
  minutes: 20
  points: 20
  files: [gradus/bell.cpp]
  tests: [Bells]
  needs: []
  task: |
    Write the two methods that gradus/bell.hpp describes. std::chrono::steady_clock::now() tells
    the time, and adding patience_ to it gives a later time.
  hints:
    - Leave the patience for last. First write a wait that goes straight to sleep on rung_.
    - rung_.wait(lock, test) takes a std::unique_lock on mutex_, and a lambda that says whether
      the wait is over. ring must hold the same mutex while it changes rings_.
    - Before you take the lock, loop until the time is up. Return if rings_ has changed, and
      otherwise call std::this_thread::yield().
  mistakes:
    - what: wakes only one thread
      replace: notify_all
      with: notify_one
      says: notify_all
    - what: sleeps without looking first
      replace: rung_.wait(lock, [&] { return rings_ != heard; });
      with: rung_.wait(lock);
      says: Look at the count before
    - what: never sleeps
      replace: std::chrono::steady_clock::now() < bedtime
      with: "true"
      says: must sleep

- name: steady_sum
  title: A sum that does not depend on the threads
  minutes: 10
  points: 10
  files: [practice/steady_sum.cpp]
  tests: [SteadySum]
  needs: []
  task: |
    Write the sum that practice/steady_sum.hpp describes. It must give the same float, to the last
    bit, however many threads there are and in whatever order the chunks run.
  hints:
    - A mutex around one total stops the race, but the order of the additions is still left to luck.
    - Give each chunk a place of its own in a vector. The chunk at `begin` is number begin / grain.
    - Round the number of chunks up. Add the vector's floats after parallel_for has returned.
  mistakes:
    - what: adds each chunk to one shared total
      replace: totals[begin / grain] =
      with: totals[0] +=
      says: a total of its own
    - what: makes one chunk for each thread
      replace: const std::int64_t count = std::ssize(numbers);
      with: const std::int64_t count = std::ssize(numbers); grain = count / num_threads() + 1;
      says: not on num_threads()
    - what: starts std::accumulate from an int
      replace: totals.end(), 0.0F
      with: totals.end(), 0
      says: 0 is an int
