#include <algorithm>
#include <gradus/direct.hpp>
#include <gradus/lattice_product.hpp>
#include <gradus/parallel.hpp>

namespace gradus::detail {
namespace {

// Pictures with their padding around them, and where things are in one of those.
struct Padded {
  Padded(const Geometry& g, const Array& x)
      : height(g.picture.down + 2 * g.slide.padding.down),
        width(g.picture.across + 2 * g.slide.padding.across),
        size(g.channels * height * width),
        pixels(g.slide.padding == Pair(0) ? x : with_margins(g, x)) {
    const Slide& s = g.slide;
    for (int64_t c = 0; c < g.channels; ++c) {
      add_offsets(taps, c * height * width, g.window, s.dilation);
    }
    add_offsets(places, 0, g.places, s.stride);
  }

  void add_offsets(std::vector<int64_t>& offsets, int64_t start, Pair counts, Pair steps) const {
    for (int64_t i = 0; i < counts.down; ++i) {
      for (int64_t j = 0; j < counts.across; ++j) {
        offsets.push_back(start + i * steps.down * width + j * steps.across);
      }
    }
  }

  Array with_margins(const Geometry& g, const Array& x) const {
    Array padded = empty({x.size(0), g.channels, height, width}, float32);
    const float* in = x.read<float>();
    float* out = padded.write<float>();
    const Pair picture = g.picture, margin = g.slide.padding;
    parallel_for(x.size(0) * g.channels, grain_for(height * width),
                 [&](int64_t begin, int64_t end) {
                   for (int64_t plane = begin; plane < end; ++plane) {
                     float* to = out + plane * height * width;
                     std::fill_n(to, height * width, 0.0F);
                     for (int64_t i = 0; i < picture.down; ++i) {
                       std::copy_n(in + (plane * picture.down + i) * picture.across, picture.across,
                                   to + (i + margin.down) * width + margin.across);
                     }
                   }
                 });
    return padded;
  }

  int64_t height, width, size;
  Array pixels;
  std::vector<int64_t> taps, places;
};

}  // namespace

bool suits_direct(const Geometry& g, DType dtype, int64_t channels) {
  return dtype == float32 && channels >= 16 && g.rows() >= 64 && g.columns() >= 8;
}

std::optional<Geometry> reverse_of(const Geometry& g, int64_t channels) {
  const Slide& s = g.slide;
  const Pair padding = {s.dilation.down * (g.window.down - 1) - s.padding.down,
                        s.dilation.across * (g.window.across - 1) - s.padding.across};
  if (s.stride != Pair(1) || padding.down < 0 || padding.across < 0) return std::nullopt;
  return Geometry{channels,
                  g.places,
                  g.window,
                  g.picture,
                  {.stride = 1, .padding = padding, .dilation = s.dilation}};
}

Array convolve_directly(const Geometry& g, const Array& x, const Array& columns,
                        const Array& bias) {
  const int64_t pictures = x.size(0), count = columns.size(1), places = g.columns();
  const Padded padded(g, x);
  Array result = empty({pictures, count, g.places.down, g.places.across}, float32);
  const float* in = padded.pixels.read<float>();
  const float* shifts = bias.defined() ? bias.read<float>() : nullptr;
  const Matrix<const float> filters = {columns.read<float>(), g.rows(), count, columns.strides()[0],
                                       columns.strides()[1]};
  float* out = result.write<float>();
  // A task packs 64 filters for itself, so it needs enough places to be worth that.
  const int64_t most =
      std::min((1023 + places) / places, count > 64 ? pictures : (pictures + 1) / 2);
  const int64_t panels = (count + 63) / 64;
  parallel_for((pictures + most - 1) / most * panels, 1, [&](int64_t task, int64_t /*end*/) {
    const int64_t begin = task / panels * most, first = task % panels * 64;
    const LatticeProduct p = {.out = out + (begin * count + first) * places,
                              .a = {in + begin * padded.size, padded.places, padded.taps},
                              .b = filters.block(0, first, filters.rows, 64),
                              .out_step = places,
                              .count = std::min(most, pictures - begin),
                              .next_a = padded.size,
                              .next_out = count * places};
    slots::lattice_product(p);
    for (int64_t n = 0; shifts != nullptr && n < p.count; ++n) {
      for (int64_t o = 0; o < p.b.columns; ++o) {
        const float shift = shifts[first + o];
        for (float& y : std::span(p.out + n * p.next_out + o * places, places)) y += shift;
      }
    }
  });
  return result;
}

// The same two tables, the other way round: the sum is over the places of all the pictures.
Array filters_directly(const Geometry& g, const Array& grad, const Array& x) {
  const int64_t count = grad.size(1), taps = g.rows(), depth = x.size(0) * g.columns();
  const Padded padded(g, x);
  std::vector<int64_t> places;
  places.reserve(depth);
  for (int64_t n = 0; n < x.size(0); ++n) {
    for (const int64_t place : padded.places) places.push_back(n * padded.size + place);
  }
  // A slab of the sum lies within one picture, unless they are small and are first joined.
  constexpr int64_t slab = 512;
  const int64_t run = g.columns() >= slab / 2 ? g.columns() : depth;
  const Array runs = run == depth ? grad.transpose(0, 1).contiguous() : grad;
  Array result = empty({count, g.channels, g.window.down, g.window.across}, float32);
  const float *in = padded.pixels.read<float>(), *grads = runs.read<float>();
  float* out = result.write<float>();
  const int64_t grain = std::min<int64_t>((taps + 95) / 96 * 48, 1152);
  parallel_for(taps, grain, [&](int64_t begin, int64_t end) {
    for (int64_t done = 0, length = 0; done < depth; done += length) {
      length = std::min(slab, run - done % run);
      slots::lattice_product(
          {.out = out + begin,
           .a = {in, std::span(padded.taps).subspan(begin, end - begin),
                 std::span(places).subspan(done, length)},
           .b = {grads + done / run * count * run + done % run, length, count, 1, run},
           .out_step = taps,
           .output = done == 0 ? Output::overwrite : Output::add_to});
    }
  });
  return result;
}

}  // namespace gradus::detail
