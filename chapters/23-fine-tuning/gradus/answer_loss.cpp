#include <gradus/losses.hpp>
#include <gradus/select.hpp>
#include <gradus/tuning.hpp>

namespace gradus {

Tensor answer_loss(nn::Llama& model, const Example& example, Activations activations) {
  if (example.inputs.size() != example.targets.size() || example.marked() == 0) {
    throw ValueError("answer_loss: needs a target for each input, and at least one that is marked");
  }
  Tensor x = model.embed(array(example.inputs).unsqueeze(0));  // [1, T, C]
  const Turns turns = model.turns_for(x);
  for (const auto& block : model.blocks) {
    const auto step = [block, turns](const Tensor& in) { return block->forward(in, turns); };
    x = activations == Activations::kept ? step(x) : recomputed(step, x, block->parameters());
  }
  // A position's logits are far wider than its stream, so drop the unmarked ones before scoring.
  Tokens places, answers;
  for (int64_t t = 0; t < std::ssize(example.targets); ++t) {
    if (example.targets[t] == unmarked) continue;
    places.push_back(t);
    answers.push_back(example.targets[t]);
  }
  const Tensor logits = model.scores(index_select(x[0], 0, array(places)));
  return cross_entropy(logits, array(answers), {.reduction = Reduce::sum});
}

}  // namespace gradus
