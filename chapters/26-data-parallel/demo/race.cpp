// Our ring against MPI's own all-reduce, and several ranks against one.
#include <fmt/format.h>

#include <algorithm>
#include <demo/main.hpp>
#include <demo/rank_commands.hpp>
#include <demo/starting_ranks.hpp>
#include <gradus/data_parallel.hpp>
#include <gradus/next_token.hpp>
#include <gradus/training.hpp>
#include <thread>

namespace gradus::demo {
namespace {

using Work = std::function<void()>;

void wait_for_all(Ranks& ranks) {
  float ready = 1;
  ranks.all_reduce({&ready, 1});
}

// The median milliseconds of some pieces of work, which take turns.
std::vector<double> time_in_turns(Ranks& ranks, int rounds, const std::vector<Work>& works) {
  std::vector<std::vector<double>> times(works.size());
  for (size_t turn = 0; turn < works.size() * rounds; ++turn) {
    wait_for_all(ranks);
    const Stopwatch clock;
    works[turn % works.size()]();
    times[turn % works.size()].push_back(1000 * clock.seconds());
  }
  std::vector<double> medians;
  for (std::vector<double>& list : times) {
    std::sort(list.begin(), list.end());
    medians.push_back(list[rounds / 2]);
  }
  return medians;
}

void race_sums(Ranks& ranks, int rounds) {
  heading(fmt::format("An all-reduce among {} ranks", ranks.count()));
  fmt::print("{:>9}{:>13}{:>16}\n", "floats", "our ring", "MPI_Allreduce");
  for (const size_t size : {10, 10'001, 1'000'001}) {
    std::vector<float> ours(size);
    for (size_t i = 0; i < size; ++i)
      ours[i] = static_cast<float>((i + 1) * (ranks.rank() + 2) % 97);
    std::vector<float> theirs = ours;
    ring_all_reduce(ranks, ours);
    ranks.all_reduce(theirs);
    if (ours != theirs) throw Error("the ring's sums of {} floats are not those of MPI", size);
    std::fill(ours.begin(), ours.end(), 0);
    const auto times = time_in_turns(
        ranks, rounds, {[&] { ring_all_reduce(ranks, ours); }, [&] { ranks.all_reduce(ours); }});
    fmt::print("{:9}{:10.3f} ms{:13.3f} ms\n", size, times[0], times[1]);
  }
  fmt::print("The two give the same sums.\n");
}

void race_steps(Ranks& ranks, int rounds) {
  heading("A step of the default GPT");
  const GPTConfig config{.vocab_size = 65, .bias = nn::Bias::no};
  nn::GPT alone(config), shared(config);
  optim::AdamW whole(alone.parameters()), own(shared.parameters());
  ShardedAdam shards(ranks, own);
  const Dataset batch = random_windows(randint(0, 65, {1000}), std::max(12, ranks.count()), 64);
  double alone_seconds = 0;
  const Work by_one = [&] {
    // The others sleep through most of it, so as not to spin on cores that rank 0 may share.
    if (ranks.rank() != 0)
      return std::this_thread::sleep_for(std::chrono::duration<double>(alone_seconds));
    whole.zero_grad();
    next_token_loss(alone, batch).backward();
    optim::clip_grad_norm_(whole.parameters(), 1);
    whole.step();
  };
  const Work by_all = [&] {
    const Stopwatch clock;
    own.zero_grad();
    backward_together(ranks, own.parameters(), batch,
                      [&](const Dataset& shard) { return next_token_loss(shared, shard); });
    optim::clip_grad_norm_(own.parameters(), 1);
    shards.step();
    alone_seconds = std::min(1.0, clock.seconds() * ranks.count());
  };
  const Work in_silence = [&] {
    const Stretch mine = stretch_of(batch.inputs.size(0), ranks.rank(), ranks.count());
    own.zero_grad();
    next_token_loss(shared, {batch.inputs.narrow(0, mine.start, mine.size),
                             batch.targets.narrow(0, mine.start, mine.size)})
        .backward();
    wait_for_all(ranks);
  };
  const auto times = time_in_turns(ranks, rounds, {by_one, by_all, in_silence});
  const std::array names = {"one rank", "all ranks", "only their shards' gradients"};
  for (size_t i = 0; i < names.size(); ++i) {
    fmt::print("{:30}{:6.1f} ms{:7.2f} times as fast\n", names.at(i), times[i],
               times[0] / times[i]);
  }
}

}  // namespace

Usage race_usage() {
  return {"Holds our ring against MPI_Allreduce, and times a training step on one rank and on all.",
          {{"--ranks N", "how many processes (2)"}, {"--rounds N", "of timing (51)"}}};
}

void race_command(const Arguments& given) {
  const auto rounds = static_cast<int>(given.integer("--rounds", 51, 1, 10'000));
  if (ranks_started() == 0) {
    if (!start_ranks("race", race_usage(), given)) throw Error("a rank stopped");
    return;
  }
  be_a_rank(given, [&](Ranks& ranks) {
    race_sums(ranks, rounds);
    race_steps(ranks, rounds);
  });
}

}  // namespace gradus::demo
