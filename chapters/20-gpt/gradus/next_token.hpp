// A text is its own answer sheet: the target at each position is the token that comes next.
#pragma once

#include <gradus/dataset.hpp>
#include <gradus/function_ref.hpp>
#include <gradus/gpt.hpp>

namespace gradus {

/// The windows of `length` tokens that begin at each of `starts` [B] in the integers `text` [N].
/// Their targets are the same stretches one token later. Both are `int64` [B, T].
Dataset windows_at(const Tensor& text, const Tensor& starts, int64_t length);

/// `count` windows, each as likely to begin at any place that leaves room for its last target. They
/// are drawn with the global generator. The text needs at least `length + 1` tokens.
Dataset random_windows(const Tensor& text, int64_t count, int64_t length);

/// The mean cross-entropy of the model's guesses at the targets, ready for `backward`. The model is
/// any that turns tokens [B, T] into logits [B, T, V].
Tensor next_token_loss(nn::Module& model, const Dataset& windows);

/// The mean loss over every token of `text` [N] but the first, read in consecutive windows of
/// `length` tokens, of which the last may be shorter. A length of 0 means the model's context. It
/// keeps no history, and the model is in `eval` mode meanwhile. The text needs at least 2 tokens.
double text_loss(nn::LanguageModel& model, const Tensor& text, int64_t length = 0);

namespace detail {

// `text_loss` for any model of about these sizes, given its mean loss on some windows.
double text_loss(FunctionRef<double(const Dataset&)> loss, const ModelSizes& sizes,
                 const Tensor& text, int64_t length);

// Throws unless `text` is integers [N] with room for a window of `length` and its last target.
void check_text(const Tensor& text, int64_t length);

}  // namespace detail

}  // namespace gradus
