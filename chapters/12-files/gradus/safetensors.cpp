// Eight bytes of length, that many of JSON, and then the tensors' elements, back to back.
#include <algorithm>
#include <gradus/atomic_file.hpp>
#include <gradus/safetensors_header.hpp>
#include <tuple>

namespace gradus {
namespace detail {
namespace {

// Puts the tensors in the file's order, and checks that they tile its `size` bytes of data.
void check_layout(std::vector<TensorPlace>& places, std::uint64_t size) {
  std::sort(places.begin(), places.end(), [](const TensorPlace& a, const TensorPlace& b) {
    return std::tie(a.begin, a.end) < std::tie(b.begin, b.end);
  });
  std::uint64_t reached = 0;
  for (const TensorPlace& place : places) {
    in_context(excerpt(place.name), [&] {
      if (place.begin < reached) throw FileError("it overlaps the tensor before it");
      if (place.begin > reached) throw FileError("there is a gap before it");
      reached += numel(place.shape) * place.type->width;
      if (place.end != reached) throw FileError("its data_offsets do not fit its shape and dtype");
    });
  }
  if (reached != size) {
    throw FileError("it is {}: its tensors take {} bytes, and {} follow the header",
                    reached > size ? "cut short" : "too long", reached, size);
  }
}

// The widest elements go first, so that each lies at a multiple of its own width.
std::vector<TensorPlace> lay_out(const StateDict& state) {
  std::vector<TensorPlace> places;
  for (const auto& [name, x] : state) {
    places.push_back({name, &element_type(x.dtype()), x.shape(), 0, 0});
  }
  std::stable_sort(places.begin(), places.end(), [](const TensorPlace& a, const TensorPlace& b) {
    return a.type->width > b.type->width;
  });
  std::uint64_t reached = 0;
  for (TensorPlace& place : places) {
    place.begin = reached;
    place.end = reached += numel(place.shape) * place.type->width;
  }
  return places;
}

}  // namespace

SafetensorsHeader read_safetensors_header(FileInput& file) {
  if (file.left() < 9 || !file.after(8).starts_with("{")) file.refuse_as("a safetensors file");
  const std::uint64_t length = file.number(8);
  if (length > safetensors_header_limit) {
    throw FileError("its header claims {} bytes; the limit is {}", length,
                    safetensors_header_limit);
  }
  SafetensorsHeader header = header_from_json(file.bytes(length, "its header"));
  check_layout(header.places, file.left());
  return header;
}

}  // namespace detail

StateDict load_safetensors(const std::filesystem::path& path) {
  return detail::parse_file(path, [](detail::FileInput file) {
    StateDict state;
    for (const detail::TensorPlace& place : detail::read_safetensors_header(file).places) {
      state[place.name] = detail::in_context(detail::excerpt(place.name), [&] {
        return place.type->read(file, place.shape, std::endian::little);
      });
    }
    return state;
  });
}

Metadata load_safetensors_metadata(const std::filesystem::path& path) {
  return detail::parse_file(
      path, [](detail::FileInput file) { return detail::read_safetensors_header(file).metadata; });
}

void save_safetensors(const std::filesystem::path& path, const StateDict& state,
                      const Metadata& metadata) {
  std::vector<detail::TensorPlace> places;
  std::string json;
  detail::in_context("cannot write " + path.string(), [&] {
    for (const auto& [name, x] : state) detail::check_savable(name, x);
    places = detail::lay_out(state);
    json = detail::header_to_json({places, metadata});
    while (json.size() % 8 != 0) json += ' ';
    if (json.size() > detail::safetensors_header_limit) throw FileError("its header is too long");
  });

  AtomicFile file(path);
  file.write(little_endian(json.size(), 8) + json);
  for (const detail::TensorPlace& place : places) {
    file.write(detail::bytes_of(state.at(place.name).data().contiguous()));
  }
  file.commit();
}

}  // namespace gradus
