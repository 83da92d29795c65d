#include <fmt/format.h>

#include <algorithm>
#include <demo/tuner.hpp>
#include <demo/writing.hpp>
#include <gradus/chat.hpp>
#include <gradus/file_errors.hpp>
#include <gradus/modes.hpp>

namespace gradus::demo {

Lessons::Lessons(const std::vector<Conversation>& all, const ChatFormat& format, int64_t window,
                 double held_out_fraction)
    : conversations(std::ssize(all)) {
  const int64_t kept_back = std::max<int64_t>(1, std::llround(held_out_fraction * conversations));
  if (kept_back >= conversations) {
    throw ValueError(
        "holding out {} of {} conversations leaves none to learn from. Give more, or a smaller "
        "--held-out",
        kept_back, conversations);
  }
  for (int64_t i = 0; i < conversations; ++i) {
    const Example whole = detail::in_context("conversation " + std::to_string(i + 1),
                                             [&] { return example_of(all[i], format); });
    cut += std::ssize(whole.inputs) > window;
    std::vector<Example>& share = i < conversations - kept_back ? training : held_out;
    for (Example& piece : in_windows(whole, window)) share.push_back(std::move(piece));
  }
  const auto is_asked = [](const Message& message) { return message.role == "user"; };
  const auto asked = std::find_if(all.back().begin(), all.back().end(), is_asked);
  const bool fits = asked != all.back().end() &&
                    std::ssize(example_of({*asked, {"assistant", ""}}, format).inputs) < window;
  if (fits) question = asked->content;
}

int64_t Lessons::longest() const {
  int64_t most = 0;
  for (const auto* share : {&training, &held_out}) {
    for (const Example& example : *share)
      most = std::max<int64_t>(most, std::ssize(example.inputs));
  }
  return most;
}

Tuner::Tuner(PairedModel& model, Lessons lessons, const Recipe& recipe, Activations activations,
             Metadata notes, RunFile file)
    : TrainingRun(model, recipe, std::move(notes), std::move(file)),
      llama_(dynamic_cast<nn::Llama&>(*model.network)),
      lessons_(std::move(lessons)),
      activations_(activations) {}

void Tuner::describe() const {
  int64_t trained = 0;
  for (const Tensor& weight : llama_.parameters())
    trained += weight.requires_grad() ? weight.numel() : 0;
  fmt::print("{} conversations, as {} windows to learn from and {} held out\n",
             lessons_.conversations, lessons_.training.size(), lessons_.held_out.size());
  if (lessons_.cut > 0) {
    fmt::print("{} had to be cut into windows of {} tokens, which a larger --context would avoid\n",
               lessons_.cut, recipe_.context);
  }
  fmt::print("{} weights are frozen, and {} learn; {} steps, each on {} windows\n",
             llama_.sizes().weights, trained, recipe_.steps, recipe_.batch);
}

double Tuner::take_step() {
  std::vector<Example> batch;
  for (const int64_t i :
       randint(0, std::ssize(lessons_.training), {recipe_.batch}).to_vector<int64_t>()) {
    batch.push_back(lessons_.training[i]);
  }
  optimizer_.zero_grad();
  const auto loss_of = [&](const Example& example) {
    return answer_loss(llama_, example, activations_);
  };
  const double loss = accumulate_gradients(loss_of, batch);
  update(loss);
  return loss;
}

double Tuner::mean_loss(std::span<const Example> examples) const {
  const Scope scope = no_grad();
  double total = 0;
  int64_t count = 0;
  for (const Example& example : examples) {
    total += answer_loss(llama_, example).item();
    count += example.marked();
  }
  return total / count;
}

double Tuner::estimate(Share share) const {
  const std::span<const Example> all =
      share == Share::training ? lessons_.training : lessons_.held_out;
  return mean_loss(all.first(std::min<size_t>(all.size(), 8)));
}

std::string Tuner::answer(int64_t most_tokens) const {
  if (lessons_.question.empty()) return "";
  return Chat(model_).reply(lessons_.question,
                            {.max_tokens = most_tokens, .sampling = {.temperature = 0}});
}

std::string Tuner::sample() const { return one_line_of(answer(24)); }

}  // namespace gradus::demo
