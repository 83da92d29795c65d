// The front page's model, which is chapter 7's demo taken a few steps at a time.
#include <set>

#include "live.hpp"

// For its Network and hold_out. The demo is one file, so that a learner can copy it.
#define main main_of_the_demo
#include <07-cat-stack/demo.cpp>  // NOLINT(bugprone-suspicious-include)
#undef main

namespace gradus::live {
namespace {

constexpr int64_t context = 3;

struct Training {
  explicit Training(const Names& all)
      : known(all.begin(), all.end()), alphabet(all), network(alphabet.size(), context) {
    Names names = all;
    const Batch unseen = as_batch(make_examples(hold_out(names), alphabet, context));
    watched = {unseen.contexts[slice(0, 1024)], unseen.targets[slice(0, 1024)]};
    examples = make_examples(names, alphabet, context);
  }

  std::set<std::string> known;
  Alphabet alphabet;
  Network network;
  Examples examples;
  Batch watched;
};

std::unique_ptr<Training> training;

const Question start_names("start names", [](const Json& given) -> Json {
  manual_seed(0);
  const std::string list = given.at("list");
  const Names names =
      list.empty() ? parse_names(builtin_names_text(), "ours") : parse_names(list, "your list");
  training = std::make_unique<Training>(names);
  return {{"names", names.size()}, {"symbols", training->alphabet.size()}};
});

const Question train_names("train names", [](const Json& given) -> Json {
  if (!training) throw ValueError("there is no list of names yet");
  const Network& network = training->network;
  for (int step = 0; step < given.at("steps").get<int>(); ++step) {
    const Tensor loss = negative_log_likelihood(network, random_batch(training->examples, 64));
    descend(loss, network.weights(), given.at("rate"));
  }
  Json names = Json::array();
  for (int tries = 0; tries < 40 && names.size() < 12; ++tries) {
    const std::string name = invent_name(network, training->alphabet, context);
    if (!name.empty() && !training->known.contains(name)) names.push_back(name);
  }
  return {{"loss", loss_on(network, training->watched)}, {"names", names}};
});

}  // namespace
}  // namespace gradus::live
