#include <algorithm>
#include <gradus/broadcast.hpp>
#include <gradus/parallel.hpp>
#include <gradus/pending.hpp>

namespace gradus::detail {
namespace {

// So many elements of each step's result exist at a time, which is few enough to stay in the cache.
constexpr int64_t block_length = 1024;

// Where one value of a pass is, for the block in hand.
struct Place {
  std::byte* start;
  int64_t step;
  int64_t item_size;
};

// Which of the places are read or written straight through, leaving out repeats.
std::vector<size_t> streams_among(const std::vector<Place>& places, size_t inputs) {
  std::vector<size_t> streams = {places.size() - 1};
  for (size_t k = 0; k < inputs; ++k) {
    const auto is_same = [&](size_t other) { return places[other].start == places[k].start; };
    if (places[k].step == 1 && std::none_of(streams.begin(), streams.end(), is_same)) {
      streams.push_back(k);
    }
  }
  return streams;
}

// Asks memory for the elements from `begin` up to `end`, and does not wait for them.
void prefetch(const Place& place, int64_t begin, int64_t end) {
  constexpr int64_t line = 64;
  for (int64_t at = begin * place.item_size; at < end * place.item_size; at += line) {
    __builtin_prefetch(place.start + at);
  }
}

// Calls the same inner loop that the op would have called at once, but on one block.
void run_step(const Pass::Step& step, const std::vector<Place>& places, std::byte* out,
              int64_t count) {
  Run run{count, {out}, {1}};
  int k = 1;
  for (const int operand : step.operands) {
    run.start[k] = places[operand].start;
    run.step[k++] = places[operand].step;
  }
  step.work->loop(run);
}

// Takes one block through all the steps. While they compute, memory would sit idle, so before each
// one ask it for a share of the next block of each of `streams`.
void run_block(const Pass& pass, const std::vector<Place>& places, int64_t count,
               std::span<const size_t> streams) {
  const int64_t inputs = std::ssize(pass.inputs);
  const int64_t steps = std::ssize(pass.steps);
  const int64_t share = count / steps;
  for (int64_t s = 0; s < steps; ++s) {
    const int64_t ahead = count + s * share;
    for (const size_t k : streams) prefetch(places[k], ahead, ahead + share);
    run_step(pass.steps[s], places, places[inputs + s].start, count);
  }
}

// The elements from `begin` up to `end`. `origins` says where the inputs and the result begin.
void run_chunk(const Pass& pass, const LoopPlan& plan, const std::vector<Place>& origins,
               int64_t begin, int64_t end) {
  const size_t inputs = pass.inputs.size();
  std::vector<Place> places(origins.begin(), origins.end() - 1);
  const std::vector<int> block_of = share_blocks(pass);
  const int blocks = block_of.empty() ? 0 : 1 + *std::max_element(block_of.begin(), block_of.end());
  const int64_t block_bytes = std::min(block_length, end - begin) * item_size(float64);
  Storage scratch(blocks * block_bytes);
  for (const int block : block_of) places.push_back({scratch.write() + block * block_bytes, 1, 0});
  places.push_back(origins.back());
  const std::vector<size_t> streams = streams_among(places, inputs);

  while (begin < end) {
    const Ints index = index_at(begin, plan.shape);
    for (size_t k = 0; k < inputs; ++k) {
      places[k].start = origins[k].start + offset_of(index, plan.strides[k]) * origins[k].item_size;
    }
    places.back().start = origins.back().start + begin * origins.back().item_size;
    const int64_t rest_of_row = plan.shape.back() - index.back();
    const int64_t count = std::min({block_length, rest_of_row, end - begin});
    const bool has_next = rest_of_row >= 2 * count;
    run_block(pass, places, count, std::span(streams).first(has_next ? streams.size() : 0));
    begin += count;
  }
}

}  // namespace

void run_pass(const Pass& pass, std::byte* result) {
  for (const Pass::Step& step : pass.steps) ++step.work->runs;
  const Deferred& last = *pass.steps.back().work;
  LoopPlan plan{last.shape, {}};
  for (const Array& input : pass.inputs) {
    plan.strides.push_back(broadcast_to(input, last.shape).strides());
  }
  plan = merge_axes(plan);
  if (plan.shape.empty())
    plan = {{1}, {pass.inputs.size(), Strides{0}}};  // one element is a row too

  std::vector<Place> origins;
  for (size_t k = 0; k < pass.inputs.size(); ++k) {
    origins.push_back({const_cast<std::byte*>(pass.inputs[k].read<std::byte>()),
                       plan.strides[k].back(), item_size(pass.inputs[k].dtype())});
  }
  origins.push_back({result, 1, item_size(last.dtype)});
  parallel_for(numel(last.shape), 2 * grain_for(1),
               [&](int64_t begin, int64_t end) { run_chunk(pass, plan, origins, begin, end); });
}

}  // namespace gradus::detail
