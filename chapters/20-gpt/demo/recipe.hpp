// The choices that decide how a training run goes.
#pragma once

#include <demo/corpus.hpp>
#include <gradus/optimizer.hpp>
#include <gradus/schedule.hpp>

namespace gradus::demo {

// The options that a checkpoint remembers, so that --resume needs none of them.
Usage recipe_usage();

struct Recipe {
  int64_t steps;
  int64_t batch;
  int64_t context;  // of a window, which may be less than the model could take
  double rate;
  optim::Schedule schedule;
};

// Refuses one that does not fit in memory with a model of this shape, and the text.
Recipe chosen_recipe(const Arguments& options, const ModelSizes& sizes, double bytes_for_text);

// A kind of model that --arch can name. Given the shape that a GPT would have, it says how large it
// will be, and how to make it.
struct Design {
  ModelSizes sizes;
  std::function<std::shared_ptr<nn::LanguageModel>()> make;
};
using Architecture = Design(const GPTConfig& shape, const Arguments& options);
std::map<std::string, Architecture*>& architectures();

// The model that a run starts from: the one that --model names, or a new one to suit the text.
PairedModel starting_model(const Arguments& options, const Text& text, bool may_download);

double held_out_fraction(const Arguments& options);

optim::AdamW optimizer_for(const PairedModel& model, double rate);

}  // namespace gradus::demo
