#include <algorithm>
#include <gradus/evaluating.hpp>
#include <gradus/losses.hpp>
#include <gradus/next_token.hpp>

namespace gradus {

Tensor next_token_loss(nn::Module& model, const Dataset& windows) {
  if (windows.inputs.shape() != windows.targets.shape()) {
    throw ShapeError("next_token_loss: the inputs are {}, but the targets {}",
                     windows.inputs.shape(), windows.targets.shape());
  }
  // Every position is an example of its own: [B T, V] against [B T].
  return cross_entropy(model(windows.inputs).flatten(0, 1), windows.targets.flatten());
}

double text_loss(nn::LanguageModel& model, const Tensor& text, int64_t length) {
  const detail::Evaluating evaluating(model);
  const auto loss = [&](const Dataset& windows) { return next_token_loss(model, windows).item(); };
  return detail::text_loss(loss, model.sizes(), text, length);
}

double detail::text_loss(FunctionRef<double(const Dataset&)> loss, const ModelSizes& sizes,
                         const Tensor& text, int64_t length) {
  if (length < 0 || length > sizes.context) {
    throw ValueError("text_loss: a window of {} does not fit a context of {}", length,
                     sizes.context);
  }
  if (length == 0) length = sizes.context;
  check_text(text, 1);

  const auto summed_loss = [&](const Tensor& starts, int64_t count) {
    return loss(windows_at(text, starts, count)) * starts.numel() * count;
  };
  const int64_t targets = text.numel() - 1;
  const int64_t in_whole_windows = targets - targets % length;
  // As many windows at a time as keep the widest tensor to about half a million numbers.
  const int64_t widest = std::max(sizes.vocab_size, 4 * sizes.width);
  const int64_t stride = length * std::max<int64_t>(1, (1 << 19) / (length * widest));
  double total = 0;
  for (int64_t first = 0; first < in_whole_windows; first += stride) {
    total += summed_loss(arange(first, std::min(first + stride, in_whole_windows), length), length);
  }
  if (in_whole_windows < targets) {
    total += summed_loss(full({1}, in_whole_windows), targets - in_whole_windows);
  }
  return total / targets;
}

}  // namespace gradus
