// The GPT of chapter 20.
#if __has_include(<gradus/gpt2.hpp>)

#include "job.hpp"

namespace gradus::bench {
namespace {

// The inputs hold the starting weights too. The words are the learning rate, the device, and
// the numbers of layers and heads.
const Job gpt_job("gpt", [](const Given& given) -> Step {
  const auto model = std::make_shared<nn::GPT>(GPTConfig{.vocab_size = 65,
                                                         .context = given["tokens"].size(1),
                                                         .layers = std::stoi(given.word(2)),
                                                         .heads = std::stoi(given.word(3)),
                                                         .width = given["table.weight"].size(1),
                                                         .bias = nn::Bias::no});
  model->to(given.word(1).c_str());
  for (const auto& [name, weight] : model->named_parameters()) weight.assign_(given[name]);
  const auto optimizer = std::make_shared<optim::AdamW>(
      model->parameters(), optim::AdamOptions{.lr = std::stod(given.word(0))});
  return [model, optimizer, batch = Dataset{given["tokens"], given["targets"]}] {
    const Tensor loss = next_token_loss(*model, batch);
    optimizer->zero_grad();
    loss.backward();
    optim::clip_grad_norm_(model->parameters(), 1);
    optimizer->step();
    loss.item();  // on a GPU, this waits for the whole step
    return loss.detach();
  };
});

// The words are GPT-2's folder, and how many tokens to add to the prompt.
const Job gpt2_job("gpt2", [](const Given& given) -> Step {
  const auto* first = given["prompt"].data().read<int64_t>();
  return [model = std::make_shared<nn::GPT>(load_gpt2(given.word(0))),
          prompt = std::vector(first, first + given["prompt"].numel()),
          options = GenerateOptions{std::stoi(given.word(1)), {.temperature = 0}}] {
    return ids_as_tensor(generate(*model, prompt, options));
  };
});

}  // namespace
}  // namespace gradus::bench

#endif
