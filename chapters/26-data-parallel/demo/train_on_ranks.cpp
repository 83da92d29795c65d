#include <demo/main.hpp>
#include <demo/rank_commands.hpp>
#include <demo/starting_ranks.hpp>
#include <demo/trainer.hpp>
#include <gradus/data_parallel.hpp>
#include <gradus/next_token.hpp>

namespace gradus::demo {
namespace {

// Every rank runs the whole loop, and all take the same turns in it.
class RankTrainer : public Trainer {
 public:
  RankTrainer(Ranks& ranks, PairedModel& model, Text text, const Arguments& options, RunFile file)
      : Trainer(model, std::move(text), options, std::move(file)),
        ranks_(ranks),
        shards_(ranks, optimizer_) {
    if (recipe_.batch < ranks.count()) {
      throw ValueError("--batch {} is too small for {} ranks, since each needs a window",
                       recipe_.batch, ranks.count());
    }
  }

  bool is_in_charge() const override { return ranks_.rank() == 0; }

 private:
  double take_step() override {
    if (!std::exchange(has_begun_, true)) begin();
    model_.network->train();
    // All draw the same windows. But each needs masks of its own for dropout.
    const Dataset windows = random_windows(corpus_.training, recipe_.batch, recipe_.context);
    const uint64_t common = random_state();
    manual_seed(Generator(common + ranks_.rank() + 1).next());
    optimizer_.zero_grad();
    const double loss = backward_together(
        ranks_, optimizer_.parameters(), windows,
        [&](const Dataset& shard) { return next_token_loss(*model_.network, shard); });
    manual_seed(common);
    update(loss);
    return loss;
  }

  // Each host reads its own files, which may be out of date.
  void begin() {
    const Array tokens = corpus_.training.data().contiguous();
    const std::string_view bytes(reinterpret_cast<const char*>(tokens.read<std::byte>()),
                                 tokens.numel() * item_size(tokens.dtype()));
    const std::string facts =
        fingerprint_of(bytes) + " " + std::to_string(step_) + " " + std::to_string(random_state());
    std::vector<float> own(facts.begin(), facts.end());
    own.resize(80);
    std::vector<float> first = own;
    ranks_.broadcast(first, 0);
    if (own != first) throw ValueError("its text or its checkpoint is not that of rank 0");
    shards_.keep_own_state();
  }

  void step_weights() override { shards_.step(); }

  bool is_stopping() override {
    float votes = is_asked_to_stop() ? 1 : 0;
    ranks_.all_reduce({&votes, 1});
    return votes > 0;
  }

  // The checkpoint is that of one process, so any number can go on from it.
  void save() override {
    const StateDict state = shards_.gather_state();
    if (is_in_charge()) {
      optim::AdamW whole = optimizer_for(model_, recipe_.rate);
      whole.load_state_dict(state);
      save_with(whole);
    }
  }

  Ranks& ranks_;
  ShardedAdam shards_;
  bool has_begun_ = false;
};

Usage usage_with_ranks() {
  Usage usage = train_usage();
  usage.parameters.push_back({"--ranks N", "share each batch among N processes"});
  return usage;
}

void train_on_this_machine(const Arguments& given) {
  // The ranks will have no network.
  if (given.has("--model") && given.has("--download")) open_for_user(given.text("--model"), true);
  if (start_ranks("train", usage_with_ranks(), given)) return;
  const std::string path = given.text("--checkpoint", default_checkpoint);
  if (!std::filesystem::exists(path)) throw Error("a rank stopped, and so has the run");
  throw Error(
      "a rank stopped, and so has the run. {} is as it was last saved: --resume goes on from "
      "there, with any number of ranks",
      path);
}

void train_with_ranks(const Arguments& given) {
  if (!given.has("--ranks")) {
    if (ranks_started() <= 1) return train_command(given);
    throw ValueError("mpiexec has started {} copies: add --ranks {}", ranks_started(),
                     ranks_started());
  }
  if (ranks_started() == 0) return train_on_this_machine(given);
  be_a_rank(given, [&](Ranks& ranks) {
    train_by(given, [&](PairedModel& model, Text text, const Arguments& options, RunFile file) {
      auto trainer =
          std::make_unique<RankTrainer>(ranks, model, std::move(text), options, std::move(file));
      float ready = 1;
      ranks.all_reduce({&ready, 1});  // nobody saves until everybody has looked at the file
      return trainer;
    });
  });
}

}  // namespace

void add_ranks(Commands& commands) {
  for (Command& command : commands) {
    if (command.name != "train") continue;
    command.usage = usage_with_ranks;
    command.run = train_with_ranks;
  }
}

}  // namespace gradus::demo
