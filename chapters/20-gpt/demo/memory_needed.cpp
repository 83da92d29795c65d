#include <fmt/format.h>

#include <demo/memory_needed.hpp>
#include <gradus/machine.hpp>

namespace gradus::demo {
namespace {

std::string in_gigabytes(double bytes) { return fmt::format("{:.1f} GB", bytes / 1e9); }

}  // namespace

void require_memory_for_text(double bytes) {
  if (bytes <= available_memory()) return;
  throw MemoryError("the text needs about {}, but there is only {} of memory. Give a shorter one",
                    in_gigabytes(bytes), in_gigabytes(available_memory()));
}

void require_memory(const ModelSizes& sizes, int64_t batch, int64_t context, double for_text) {
  require_memory_for_text(for_text);
  // Each weight has a gradient and two running means, and a save copies the means.
  const double for_weights = 6.0 * sizes.weights * sizeof(float);
  // For the backward pass, each block keeps 16 widths of numbers for each token, and the pass
  // itself works on about as many. The logits have a gradient of their own size.
  const double each_token = 16.0 * sizes.width * (sizes.layers + 1) + 2.0 * sizes.vocab_size;
  const double for_windows = each_token * batch * context * sizeof(float);
  if (for_weights + for_windows + for_text <= available_memory()) return;
  throw MemoryError(
      "training needs about {} for the weights, {} for a batch and {} for the text, but there is "
      "only {} of memory. Choose {}",
      in_gigabytes(for_weights), in_gigabytes(for_windows), in_gigabytes(for_text),
      in_gigabytes(available_memory()),
      for_weights > for_windows ? "a smaller model, or a smaller --width or --layers"
                                : "a smaller --batch or --context");
}

}  // namespace gradus::demo
