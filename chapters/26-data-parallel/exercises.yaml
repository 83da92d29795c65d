- name: pass_round
  title: Everyone passes to the next
  minutes: 10
  points: 10
  files: [gradus/pass_round.cpp]
  tests: [PassRound]
  needs: []
  task: |
    Write pass_round, which gradus/ranks.hpp describes. Every rank runs your function at once.
  hints:
    - If all send first, all wait for a receive. Some must do the two things the other way round.
    - Let the even ranks send first. To find the rank before, add count() - 1 and take a remainder.
  mistakes:
    - what: has everyone send first
      replace: ranks.rank() % 2 == 0
      with: "true"
      says: not everyone can send first
    - what: takes the remainder of -1
      replace: ranks.rank() + ranks.count() - 1
      with: ranks.rank() - 1
      says: cannot talk to rank -1

- name: ring
  title: An all-reduce from sends and receives
  minutes: 30
  points: 25
  files: [gradus/ring.cpp]
  tests: [Ring]
  needs: [pass_round]
  task: |
    Write ring_all_reduce, which gradus/ranks.hpp describes. Try three ranks on paper first.
  hints:
    - At step 0, send stretch(me). The rank before you sends its own, which is stretch(me - 1).
    - At every later step, send the stretch that has just arrived, so the numbers go down by one.
    - After the first loop, the last stretch that you added to is complete. That is stretch(me + 1).
  mistakes:
    - what: begins the second loop with the wrong stretch
      replace: stretch(me + 1 - step), stretch(me - step)
      with: stretch(me - step), stretch(me - 1 - step)
      says: pass on the stretch that arrived
    - what: overwrites in the first loop
      replace: own[i] += arrived[i]
      with: own[i] = arrived[i]
      says: The first loop adds
    - what: makes room for the stretch that it sends
      replace: arrived.resize(own.size());
      with: arrived.resize(stretch(me - step).size());
      says: Make room for the stretch that arrives

- name: buckets
  title: Few messages and long ones
  minutes: 10
  points: 10
  files: [gradus/buckets.cpp]
  tests: [Buckets]
  needs: []
  task: |
    Write in_buckets, which gradus/data_parallel.hpp describes.
  hints:
    - Keep a count of the elements in the last bucket.
    - Make a bucket only when you have a tensor to put in it, and then none is ever empty.
  mistakes:
    - what: never fills a bucket exactly
      replace: "> capacity"
      with: ">= capacity"
      says: may be exactly full
    - what: does not start its count again
      replace: "      filled = 0;\n"
      with: ""
      says: a new one starts from 0

- name: together
  title: One batch, several ranks
  minutes: 15
  points: 15
  files: [gradus/together.cpp]
  tests: [Together]
  needs: [pass_round, ring, buckets]
  task: |
    Write backward_together, which gradus/data_parallel.hpp describes.
  hints:
    - Multiply the shard's loss by its share of the examples before you call backward().
    - For one float x, {&x, 1} is a span.
  mistakes:
    - what: divides by the number of ranks
      replace: static_cast<double>(mine.size) / examples
      with: 1.0 / ranks.count()
      says: by its share of the examples
    - what: returns its own part of the loss
      replace: ranks.all_reduce({&loss, 1});
      with: ""
      says: those of the whole batch

- name: shards
  title: Each rank remembers its own
  minutes: 20
  points: 15
  files: [gradus/shards.cpp]
  tests: [Shards]
  needs: []
  task: |
    Write choose_owners and ShardedAdam::step, which gradus/data_parallel.hpp describes.
  hints:
    - Sort a list of 0, 1, 2, ... by the sizes that they stand for, and leave `sizes` as it is.
    - An optimiser passes by a weight whose gradient is undefined, and zero_grad() makes it so.
  mistakes:
    - what: gives out the smallest first
      replace: sizes[a] > sizes[b]
      with: sizes[a] < sizes[b]
      says: 9 goes first
    - what: updates every weight on every rank
      replace: weights_[i].zero_grad();
      with: ";"
      says: remembers only its own weights
    - what: broadcasts from rank 0
      replace: (weights_[i]), owners_[i])
      with: (weights_[i]), 0)
      says: as its owner has updated it
