// `tune`.
#include <fmt/format.h>

#include <demo/llama_commands.hpp>
#include <demo/resuming.hpp>
#include <demo/tuner.hpp>
#include <demo/tuning_commands.hpp>
#include <demo/users_text.hpp>
#include <demo/writing.hpp>
#include <gradus/file_errors.hpp>
#include <gradus/machine.hpp>
#include <gradus/tuned_model.hpp>

namespace gradus::demo {

std::string_view habit_text();  // habit.txt, which the build embeds. A language model wrote it.

namespace {

// The options that a checkpoint remembers, so that --resume needs none of them.
Usage tuning_recipe_usage() {
  return {"",
          {{"--data FILE", "conversations in JSON Lines (a built-in set, which teaches a habit)"},
           encoding_parameter(),
           {"--held-out F", "the fraction at its end that is kept for judging (0.1)"},
           model_parameter(default_chat_model),
           {"--rank N", "of the adapters (8)"},
           {"--context N", "tokens in a window; a longer conversation is cut into several (512)"},
           {"--batch N", "windows in a step (4)"},
           {"--steps N", "how long to train (40, or once through the windows if that is longer)"},
           {"--rate R", "the learning rate at its peak (0.0005)"},
           {"--seed N", "for the adapters and the order of the windows (0)"}}};
}

Recipe tuning_recipe(const Arguments& options, int64_t context, int64_t windows) {
  const int64_t batch = options.integer("--batch", 4, 1, 65'536);
  const int64_t steps =
      options.integer("--steps", std::max<int64_t>(40, windows / batch), 1, 1'000'000'000);
  return {.steps = steps,
          .batch = batch,
          .context = context,
          .rate = options.real("--rate", 5e-4, 0),
          .schedule = {.warmup = std::min<int64_t>(100, steps / 10), .total = steps, .floor = 0.1}};
}

// Recomputing gives the same numbers, so it can be chosen whenever keeping them all would not fit.
Activations activations_for(const PairedModel& model, int64_t tokens, int64_t rank, bool asked) {
  const LlamaConfig& config = dynamic_cast<const nn::Llama&>(*model.network).config();
  const double room = available_memory();
  if (!asked && training_memory(config, tokens, rank).total() <= room / 2) return Activations::kept;
  const double least = training_memory(config, tokens, rank, 1, Activations::recomputed).total();
  if (least <= room) return Activations::recomputed;
  throw MemoryError(
      fmt::format("tuning needs about {:.1f} GB, but there is only {:.1f} GB of memory. Choose a "
                  "smaller --context, --rank or model",
                  least / 1e9, room / 1e9));
}

}  // namespace

Usage tune_usage() {
  Usage usage = tuning_recipe_usage();
  usage.summary =
      "Teaches a model from conversations, and saves as it goes. Ctrl-C saves and stops.";
  usage.parameters.insert(
      usage.parameters.end(),
      {{"--recompute", "take less memory, and about half as long again"},
       {"--checkpoint FILE", fmt::format("where to save ({})", default_tuned)},
       {"--resume", "go on from the checkpoint, with the options that it was given"},
       download_parameter()});
  return usage;
}

void tune_command(const Arguments& given) {
  const std::string path = given.text("--checkpoint", default_tuned);
  std::optional<Checkpoint> saved;
  if (given.has("--resume")) saved = load_checkpoint(path);
  if (saved && !saved->notes.contains("adapters"))
    throw FileError("{} is not a checkpoint of tune", path);
  const RunFile file = saved ? RunFile(path, *saved) : RunFile(path);
  const Arguments options =
      saved ? options_to_resume(given, tuning_recipe_usage(), saved->notes) : given;

  const std::string text = users_text(options, habit_text());
  const auto conversations = parse_conversations(text, options.text("--data", "the built-in set"));
  const std::string name = saved ? path : options.text("--model", default_chat_model);
  const LoraOptions lora{.rank = options.integer("--rank", 8, 1, 1024)};
  PairedModel model = open_for_user(name, given.has("--download"));
  Metadata notes = settings_in(options, tuning_recipe_usage());
  notes["text"] = fingerprint_of(text);
  notes.merge(saved ? Metadata(saved->notes) : adapter_notes(name, model, lora));
  manual_seed(options.integer("--seed", 0));
  if (!saved) model = with_adapters(model, lora);

  const int64_t context =
      options.integer("--context", std::min<int64_t>(512, model.context()), 1, model.context());
  Lessons lessons(conversations, chat_format_of(model), context, held_out_fraction(options));
  const Recipe recipe = tuning_recipe(options, context, std::ssize(lessons.training));
  const Activations activations =
      activations_for(model, lessons.longest(), lora.rank, given.has("--recompute"));
  Tuner tuner(model, std::move(lessons), recipe, activations, notes, file);
  if (saved) detail::in_context("cannot resume " + path, [&] { tuner.resume(*saved); });
  if (!tuner.run()) return;

  if (!tuner.question().empty()) {
    heading("A question that it has not learned from");
    print_at_once("> " + tuner.question() + "\n" + tuner.answer(100) + "\n");
  }
  fmt::print("\nThe adapters are in {0}. Talk to it with: ./gradus lm chat --model {0}\n", path);
  fmt::print("validation loss: {:.4f}\n", tuner.validation_loss());
}

}  // namespace gradus::demo
