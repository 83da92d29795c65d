// `train`, and the run with no command.
#include <fmt/format.h>

#include <demo/commands.hpp>
#include <demo/main.hpp>
#include <demo/resuming.hpp>
#include <demo/svg_file.hpp>
#include <demo/trainer.hpp>
#include <demo/users_text.hpp>
#include <demo/writing.hpp>
#include <gradus/file_errors.hpp>

namespace gradus::demo {
namespace {

void print_curves(const Trainer& trainer) {
  heading("The loss");
  fmt::print("{}", trainer.curves().text());
}

void print_paragraph(PairedModel& model, int64_t length) {
  heading("What it writes now");
  write_with(model, opening_of(model),
             {.max_tokens = length, .sampling = {.temperature = 0.8}, .seed = uint64_t{0}},
             print_at_once);
  fmt::print("\n");
}

}  // namespace

Usage train_usage() {
  Usage usage = recipe_usage();
  usage.summary = "Trains a model on a text, and saves it as it goes. Ctrl-C saves and stops.";
  usage.parameters.insert(
      usage.parameters.end(),
      {{"--checkpoint FILE", fmt::format("where to save ({})", default_checkpoint)},
       {"--resume", "go on from the checkpoint, with the options that it was given"},
       {"--device NAME", "cpu, or in ./gradus lm also gpu (cpu)"},
       {"--plot FILE", "also draw the losses as SVG"},
       download_parameter()});
  return usage;
}

void train_by(const Arguments& given, const std::function<NewTrainer>& new_trainer) {
  const Device device = given.text("--device", "cpu").c_str();
  const std::string path = given.text("--checkpoint", default_checkpoint);
  const auto check_plot = given.has("--resume") ? check_svg_path : check_new_svg_path;
  if (given.has("--plot")) check_plot(given.text("--plot"));
  std::optional<Checkpoint> saved;
  if (given.has("--resume")) saved = load_run(path);
  const RunFile file = saved ? RunFile(path, *saved) : RunFile(path);
  const Arguments options = saved ? options_to_resume(given, recipe_usage(), saved->notes) : given;

  Text text = chosen_text(options);
  // A run goes on with the tokens that it began with.
  if (saved && !saved->notes.contains("specials")) text.specials = Specials::as_text;
  manual_seed(options.integer("--seed", 0));
  PairedModel model =
      saved ? model_in(*saved, path) : starting_model(options, text, given.has("--download"));
  model.network->to(device);
  const std::unique_ptr<Trainer> trainer = new_trainer(model, std::move(text), options, file);
  if (saved) detail::in_context("cannot resume " + path, [&] { trainer->resume(*saved); });
  saved.reset();  // for GPT-2, that frees 1.5 GB

  const bool finished = trainer->run();
  if (!trainer->is_in_charge()) return;
  if (given.has("--plot")) save_svg(given.text("--plot"), trainer->curves().svg());
  if (!finished) return;
  print_curves(*trainer);
  print_paragraph(model, 200);
  fmt::print("\nThe model is in {}.\n", path);
  fmt::print("validation loss: {:.4f}\n", trainer->validation_loss());
}

void train_command(const Arguments& given) {
  train_by(given, [](PairedModel& model, Text text, const Arguments& options, RunFile file) {
    return std::make_unique<Trainer>(model, std::move(text), options, std::move(file));
  });
}

Usage first_run_usage() {
  return {
      "With no command, learns from this book for a minute, writes a paragraph and saves nothing.",
      {{"--data FILE", "another text to learn from"},
       encoding_parameter(),
       {"--quick", "only a glimpse: a tiny model, for a few steps"}}};
}

void first_run(const Arguments& given) {
  const std::vector<std::string> glimpse = {"--steps=4",   "--layers=1", "--width=8",
                                            "--context=8", "--batch=2",  "--held-out=0.01"};
  const Arguments options(recipe_usage(),
                          given.has("--quick") ? glimpse : std::vector<std::string>{});
  Text text = chosen_text(given);
  const std::string name = text.name;
  PairedModel model = starting_model(options, text, false);
  Trainer trainer(model, std::move(text), options, std::nullopt);
  heading("Learning from " + name);
  if (!trainer.run()) return;
  print_curves(trainer);
  print_paragraph(model, 500);
  fmt::print("\nFor a text of your own: ./gradus lm train --data FILE\n");
}

}  // namespace gradus::demo
