// The host's side of attend_tiles.comp and attend_tiles_back.comp.
#include <gradus/record.hpp>
#include <gradus/tensor_ops.hpp>
#include <private/card_ops.hpp>

namespace gradus::gpu {
namespace {

constexpr int64_t widest_head = 128;  // beyond which a thread's vectors are better off in memory

// The arrays [..., T, ?] side by side, in rows [heads, T, 2 D + 3] that zeros fill up.
Array rows_of(const std::vector<Array>& parts, int64_t width) {
  Shape shape = parts[0].shape();
  shape.back() = 2 * width + 3;
  const Array rows = zeros(shape, float32, device());
  int64_t start = 0;
  for (const Array& part : parts) {
    assign_(rows.narrow(-1, start, part.size(-1)), part);
    start += part.size(-1);
  }
  return rows.reshape({-1, rows.size(-2), rows.size(-1)});
}

enum class Owner : bool { query, key };

// Has each of `mine` meet each of `theirs`, and keep what it finds in its row of `result`.
void meet_all(Shader shader, Owner owner, const Array& result, const Array& mine,
              const Array& theirs, Causal mask) {
  const Shape loops = {mine.size(0), mine.size(1), theirs.size(1), mine.size(2)};
  const Views views = {stretched(result, 2, loops), stretched(mine, 2, loops),
                       stretched(theirs, 1, loops)};
  const int64_t queries = owner == Owner::query ? 1 : 2, keys = 3 - queries;  // their axes
  for_each_piece(views, {most_groups, 64 * most_groups, 128, any_extent}, [&](const Piece& piece) {
    const Shape& shape = piece.views[0].shape();
    // Within the piece, a query sees the keys up to so many places after its own.
    const int64_t ahead =
        mask == causal ? loops[keys] - loops[queries] + piece.start[queries] - piece.start[keys]
                       : shape[keys];
    if (ahead + shape[queries] <= 0) return;
    launch(piece.views, {shader,
                         static_cast<int>(shape[3] - 3) / 2,
                         {groups_for(shape[1], 64), shape[0]},
                         {static_cast<int32_t>(ahead), owner == Owner::key ? 1 : 0}});
  });
}

// Some columns of such rows, with the leading axes of `like`.
Array columns_of(const Array& rows, int64_t start, int64_t count, Shape like) {
  like.back() = count;
  return rows.narrow(2, start, count).reshape(like);
}

Tensors gradients_by_tiles(const Array& grad, const Array& q, const Array& k, const Array& v,
                           const Array& peaks_and_totals, const Array& answer, Causal mask) {
  const int64_t width = q.size(-1);
  Shape column = q.shape();
  column.back() = 1;
  const Array queries = rows_of({q, grad, peaks_and_totals, add_up(grad * answer, column)}, width);
  const Array keys = rows_of({k, v}, width);
  const Array by_query = zeros(queries.shape(), float32, device());
  const Array by_key = zeros(keys.shape(), float32, device());
  meet_all(shaders::attend_tiles_back, Owner::query, by_query, queries, keys, mask);
  meet_all(shaders::attend_tiles_back, Owner::key, by_key, keys, queries, mask);
  return {columns_of(by_query, 0, width, q.shape()), columns_of(by_key, 0, width, k.shape()),
          columns_of(by_key, width, width, k.shape())};
}

}  // namespace

Tensor attention_on_card(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask) {
  if (q.dtype() != float32) return {};
  const int64_t width = q.size(-1);
  if (width > widest_head || v.size(-1) != width) return plain_attention(q, k, v, mask);
  const Scope scope = lenient_broadcasting();

  const Array queries = rows_of({q.data()}, width);
  const Array found = zeros(queries.shape(), float32, device());
  assign_(found.narrow(2, 2 * width, 1), std::numeric_limits<float>::lowest());  // the peaks
  meet_all(shaders::attend_tiles, Owner::query, found, queries,
           rows_of({k.data(), v.data()}, width), mask);
  const Array facts = columns_of(found, 2 * width, 2, q.shape()).copy();
  const Array answer = columns_of(found, 0, width, q.shape()) / facts.narrow(-1, 1, 1);

  const auto rule = [=, q = saved(q), k = saved(k), v = saved(v),
                     answer = saved(Tensor(answer))](const Tensor& grad) {
    if (is_grad_enabled()) return detail::attention_gradients(grad, q, k, v, mask);
    return gradients_by_tiles(grad.data(), q->data(), k->data(), v->data(), facts, answer->data(),
                              mask);
  };
  return record("attention", answer, {q, k, v}, rule);
}

}  // namespace gradus::gpu
