#include <gradus/tuning.hpp>

namespace gradus {

double accumulate_gradients(const ExampleLoss& loss_of, std::span<const Example> examples) {
  if (examples.empty()) throw ValueError("accumulate_gradients: there are no examples");
  // EXERCISE: One backward pass for each example. Example::marked() counts its targets.
  int64_t count = 0;
  for (const Example& example : examples) count += example.marked();
  double mean_loss = 0;
  for (const Example& example : examples) {
    const Tensor share = loss_of(example) / count;
    share.backward();
    mean_loss += share.item();
  }
  return mean_loss;
  // END EXERCISE
}

}  // namespace gradus
