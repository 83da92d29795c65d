#include <sys/resource.h>

#include <csignal>
#include <gradus/files.hpp>
#include <tests/binary_files.hpp>

using namespace gradus;
using namespace gradus::test;

namespace {

// A run in which everything matters: dropout, shuffling, Adam's memory and a schedule.
struct TrainingRun {
  explicit TrainingRun(int64_t width = 16)
      : model{nn::Linear(3, width), nn::ReLU(), nn::Dropout(0.3), nn::Linear(width, 2)} {}

  void train(int64_t from, int64_t to, std::uint64_t order = seed()) {
    const Array inputs = sin(arange(69.0)).reshape({23, 3});
    Batches batches({inputs, (inputs[{slice(), 0}] > 0).to(int64)}, 5, order);
    for (int64_t step = from; step < to; ++step) {
      const Dataset batch = batches[step];
      optimizer.zero_grad();
      cross_entropy(model(batch.inputs), batch.targets).backward();
      optimizer.set_lr_factor(optim::Schedule{.warmup = 3, .total = 30}(step));
      optimizer.step();
    }
  }

  // Every number that the run holds, with the state of the random stream.
  std::pair<std::vector<std::vector<double>>, std::uint64_t> snapshot() const {
    std::vector<std::vector<double>> numbers;
    for (const StateDict& state : {model.state_dict(), optimizer.state_dict()}) {
      for (const auto& [name, value] : state) numbers.push_back(value.to_vector());
    }
    return {numbers, random_state()};
  }

  nn::Sequential model;
  optim::AdamW optimizer{model.parameters(), {.lr = 0.05}};
};

TEST(Checkpoint, AResumedRunEndsBitForBitWhereAnUnbrokenOneDoes) {
  manual_seed(seed());
  TrainingRun unbroken;
  unbroken.train(0, 30);
  const auto expected = unbroken.snapshot();

  for (const int64_t stop : {0, 1, 5, 13, 30}) {  // 5 ends an epoch
    const TestFile file;
    manual_seed(seed());
    TrainingRun first;
    first.train(0, stop);
    save_checkpoint(file.path, first.model, first.optimizer, stop);

    manual_seed(seed() + 1);
    TrainingRun second;
    const Checkpoint checkpoint = load_checkpoint(file.path);
    restore(checkpoint, second.model, second.optimizer);
    second.train(checkpoint.step, 30);
    EXPECT_TRUE(second.snapshot() == expected)
        << "stopped at " << stop << ". Are the optimiser and the random stream both restored?";
  }
}

// Two weights of one shape, registered in the order given. "tied" is another name for "b".
struct TwoWeights : nn::Module {
  explicit TwoWeights(const std::vector<std::string>& order) {
    for (const std::string& name : order) parts[name] = &register_parameter(name, zeros({1}));
    *parts["tied"] = *parts["b"];
  }

  std::map<std::string, Tensor*> parts;
};

TEST(Checkpoint, MomentaGoToTheWeightsOfTheSameNames) {
  const TestFile file;
  TwoWeights first({"a", "b", "tied"}), second({"tied", "b", "a"});
  optim::SGD saved(first.parameters(), {.lr = 1, .momentum = 0.5});
  sum(4 * *first.parts["a"] - 8 * *first.parts["b"]).backward();
  saved.step();
  save_checkpoint(file.path, first, saved, 1);

  optim::SGD optimizer(second.parameters());  // whose rate and momentum come from the file too
  restore(load_checkpoint(file.path), second, optimizer);
  sum(0 * (*second.parts["a"] + *second.parts["b"])).backward();
  optimizer.step();
  EXPECT_SAME(*second.parts["a"], {-4 - 2});
  EXPECT_SAME(*second.parts["b"], {8 + 4});
}

TEST(Checkpoint, AnOptimiserOfOtherWeightsOrOtherGroupsIsRefused) {
  const TestFile file;
  const TwoWeights model({"a", "b", "tied"});
  const Tensors w = model.parameters();
  const auto refused = [&](const std::string& cause, optim::SGD other) {
    return throws_with<ValueError>(cause,
                                   [&] { restore(load_checkpoint(file.path), model, other); });
  };
  save_checkpoint(file.path, model, optim::SGD(Tensors{w[0]}), 0);
  EXPECT_TRUE(refused("does not have 'a'", optim::SGD(Tensors{w[1]})));
  EXPECT_TRUE(refused("trained 1 weights", optim::SGD(w)));
  const optim::ParamGroup a{Tensors{w[0]}}, b{Tensors{w[1]}};
  save_checkpoint(file.path, model, optim::SGD(optim::ParamGroups{a, b}), 0);
  EXPECT_TRUE(refused("'a' in the group", optim::SGD(optim::ParamGroups{b, a})));
}

TEST(Checkpoint, KeepsAWeightThatIsTrainedOutsideTheModel) {
  const TestFile file;
  const nn::Linear model(1, 1, nn::no_bias);
  save_checkpoint(file.path, model, optim::SGD(Tensors{model.weight, tensor({2.5})}), 0);
  const Tensor temperature = tensor({1.0});
  optim::SGD fitting(Tensors{temperature, model.weight}), other(Tensors{model.weight, ones({2})});
  restore(load_checkpoint(file.path), model, fitting);
  EXPECT_SAME(temperature, {2.5});
  EXPECT_TRUE(throws_with<ShapeError>("outside the model",
                                      [&] { restore(load_checkpoint(file.path), model, other); }));
}

TEST(Checkpoint, NotesMayHaveAnyName) {
  const TestFile file;
  const TrainingRun run;
  const Metadata notes = {{"step", "two\nlines"}, {"gradus_checkpoint", "né"}, {"", ""}};
  manual_seed(UINT64_MAX);
  save_checkpoint(file.path, run.model, run.optimizer, 7, notes);
  const Checkpoint checkpoint = load_checkpoint(file.path);
  EXPECT_EQ(checkpoint.notes, notes);
  EXPECT_EQ(checkpoint.step, 7);
  EXPECT_EQ(checkpoint.random_state, UINT64_MAX);
}

TEST(Checkpoint, AModelLoadsWithoutItsOptimiser) {
  const TestFile file;
  TrainingRun trained;
  trained.train(0, 3);
  save_checkpoint(file.path, trained.model, trained.optimizer, 3);
  TrainingRun fresh;
  const std::uint64_t stream = random_state();
  fresh.model.load_state_dict(load_checkpoint(file.path).model);
  EXPECT_EQ(random_state(), stream);
  trained.model.eval();
  fresh.model.eval();
  EXPECT_SAME(fresh.model(eye(3)), trained.model(eye(3)));
}

TEST(Checkpoint, OneThatDoesNotFitChangesNothing) {
  const TestFile file;
  TrainingRun saved;
  saved.train(0, 3);
  save_checkpoint(file.path, saved.model, saved.optimizer, 3);
  TrainingRun run;
  run.train(0, 2);
  const auto before = run.snapshot();

  for (const auto part : {&Checkpoint::model, &Checkpoint::optimizer}) {
    Checkpoint checkpoint = load_checkpoint(file.path);
    (checkpoint.*part).begin()->second = zeros({99});
    EXPECT_TRUE(
        throws_with<ShapeError>("[99]", [&] { restore(checkpoint, run.model, run.optimizer); }));
    EXPECT_TRUE(run.snapshot() == before) << "The part that did fit must be put back too.";
  }
}

TEST(Checkpoint, OtherFilesAndNewerVersionsAreRefused) {
  const auto refused = [](const Metadata& metadata, const std::string& cause) {
    const TestFile file;
    save_safetensors(file.path, {}, metadata);
    return refuses_bytes(load_checkpoint, file.bytes(), cause);
  };
  EXPECT_TRUE(refused({}, "is no checkpoint"));
  EXPECT_TRUE(refused({{"gradus_checkpoint", "3"}}, "version 3"));
  EXPECT_TRUE(refused({{"gradus_checkpoint", "1"}, {"step", "1"}}, "'random_state' is missing"));
  for (const char* step : {"", "-1", "1.5", "99999999999999999999"}) {
    EXPECT_TRUE(
        refused({{"gradus_checkpoint", "1"}, {"random_state", "0"}, {"step", step}}, "'step'"));
  }
  const TestFile file;
  const TrainingRun run;
  EXPECT_THROW(save_checkpoint(file.path, run.model, run.optimizer, -1), ValueError);
}

// Writing past the limit on a file's size raises SIGXFSZ. If that is ignored, the write fails as it
// does on a full disk.
[[noreturn]] void save_within(rlim_t bytes, void (*at_limit)(int),
                              const std::filesystem::path& path, const TrainingRun& run) {
  const rlimit limit = {bytes, bytes};
  static_cast<void>(std::signal(SIGXFSZ, at_limit));
  setrlimit(RLIMIT_FSIZE, &limit);
  const auto save = [&] { save_checkpoint(path, run.model, run.optimizer, 2); };
  std::_Exit(throws_with<FileError>("cannot write", save) ? 0 : 1);
}

TEST(Checkpoint, TheLastGoodOneSurvivesAKillAndAFullDisk) {
  const TestFile file;
  TrainingRun run(200);
  run.train(0, 1);
  save_checkpoint(file.path, run.model, run.optimizer, 1);
  const std::string good = file.bytes();
  run.train(1, 2);

  const auto die = [](int) { static_cast<void>(std::raise(SIGKILL)); };
  for (const size_t bytes : {size_t{0}, size_t{100}, good.size() / 2, good.size() - 100}) {
    EXPECT_EXIT(save_within(bytes, die, file.path, run), testing::KilledBySignal(SIGKILL), "");
    EXPECT_TRUE(file.bytes() == good) << "killed after " << bytes << " bytes";
    EXPECT_EXIT(save_within(bytes, SIG_IGN, file.path, run), testing::ExitedWithCode(0), "");
    EXPECT_TRUE(file.bytes() == good) << "full after " << bytes << " bytes";
  }
  EXPECT_EQ(load_checkpoint(file.path).step, 1);
  save_checkpoint(file.path, run.model, run.optimizer, 2);
  EXPECT_EQ(load_checkpoint(file.path).step, 2);
  EXPECT_EQ(file.files_in_folder(), 1);
}

// A whole file of version 1: Linear(1, 1) without a bias, under Adam. Every release must open it,
// so these bytes never change.
std::string version_1_checkpoint() {
  const std::string header =
      R"({"__metadata__":{"gradus_checkpoint":"1","notes.data":"names.txt",)"
      R"("random_state":"12345678901234567890","step":"1"},)"
      R"("optimizer.0.step":{"dtype":"I64","shape":[],"data_offsets":[0,8]},)"
      R"("model.weight":{"dtype":"F32","shape":[1,1],"data_offsets":[8,12]},)"
      R"("optimizer.0.exp_avg":{"dtype":"F32","shape":[1,1],"data_offsets":[12,16]},)"
      R"("optimizer.0.exp_avg_sq":{"dtype":"F32","shape":[1,1],"data_offsets":[16,20]}})";
  return in_memory(header.size(), 8) + header +
         unhex("0100000000000000 00000040 0000003f 0000803e");  // 1, 2, 0.5 and 0.25
}

TEST(Checkpoint, Version1StillOpens) {
  const TestFile file;
  const Checkpoint checkpoint = load_checkpoint(file.holding(version_1_checkpoint()));
  nn::Linear model(1, 1, nn::no_bias);
  optim::Adam optimizer(model.parameters(), {.lr = 0.1, .betas = {0.5, 0.75}});
  restore(checkpoint, model, optimizer);
  EXPECT_EQ(checkpoint.step, 1);
  EXPECT_EQ(checkpoint.notes, (Metadata{{"data", "names.txt"}}));
  EXPECT_EQ(random_state(), 12345678901234567890U);
  EXPECT_SAME(model.weight, {{2}});

  // With a gradient of 2, the two means become 1.25 and 1.1875, at step 2.
  (2 * model.weight).backward();
  optimizer.step();
  EXPECT_NEAR(model.weight.item(), 2 - 0.1 * (1.25 / 0.75) / std::sqrt(1.1875 / 0.4375), 1e-6);
}

// The first release saved it after 7 steps of `TrainingRun(4)`, from seed 7 and with order 0.
TEST(Checkpoint, ARunThatTheFirstReleaseSavedEndsWhereAnUnbrokenOneDoes) {
  const auto path = std::filesystem::path(__FILE__).parent_path() /
                    "../../../tests/released/checkpoint.safetensors";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "This copy of the course has no " << path;
  manual_seed(7);
  TrainingRun unbroken(4);
  unbroken.train(0, 12, 0);
  const std::uint64_t stream = random_state();

  TrainingRun resumed(4);
  const Checkpoint checkpoint = load_checkpoint(path);
  EXPECT_EQ(checkpoint.notes, (Metadata{{"data", "sines"}}));
  restore(checkpoint, resumed.model, resumed.optimizer);
  resumed.train(checkpoint.step, 12, 0);
  EXPECT_EQ(random_state(), stream);
  for (const auto& [name, weight] : unbroken.model.state_dict()) {
    EXPECT_CLOSE(resumed.model.state_dict().at(name), weight, 1e-4) << name;
  }
}

TEST(Checkpoint, ACutOffOneIsRefused) {
  expect_every_cut_refused(load_checkpoint, version_1_checkpoint());
}

}  // namespace
