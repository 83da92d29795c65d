#include <gradus/language_model.hpp>

namespace gradus {

void detail::check_tokens(const char* kind, const ModelSizes& sizes, const Tensor& tokens,
                          const GPTCache* cache) {
  if (tokens.ndim() != 2 || tokens.numel() == 0) {
    throw ShapeError("{}: needs tokens [B, T], at least one, not {}", kind, tokens.shape());
  }
  if (kind_of(tokens.dtype()) != Kind::integer) {
    throw DTypeError("{}: tokens are integers, not {}", kind, tokens.dtype());
  }
  if (cache != nullptr && !cache->empty() && std::ssize(*cache) != sizes.layers) {
    throw ValueError("{}: the cache is for {} layers, not {}", kind, cache->size(), sizes.layers);
  }
  const int64_t length = tokens.size(1) + (cache != nullptr ? remembered(*cache) : 0);
  if (length > sizes.context) {
    throw ShapeError("{}: {} tokens do not fit a context of {}", kind, length, sizes.context);
  }
}

}  // namespace gradus
