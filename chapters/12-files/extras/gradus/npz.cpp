// An npz file is a zip archive of npy files.
#include <deque>
#include <gradus/formats.hpp>
#include <gradus/npy.hpp>
#include <gradus/zip.hpp>

namespace gradus {

StateDict load_npz(const std::filesystem::path& path) {
  StateDict state;
  const auto add = [&](const std::string& file, detail::Input& contents) {
    if (file.ends_with(".pkl")) {
      throw FileError(
          "it is a pickle, which could run any code and is never loaded; "
          "export PyTorch's weights with safetensors.torch.save_file");
    }
    const std::string name = file.ends_with(".npy") ? file.substr(0, file.size() - 4) : file;
    if (state.contains(name)) throw FileError("it is in the archive twice");
    state[name] = detail::read_npy(contents);
  };
  detail::parse_file(path,
                     [&](const detail::FileInput& file) { detail::read_zip(path, file, add); });
  return state;
}

void save_npz(const std::filesystem::path& path, const StateDict& state) {
  detail::in_context("cannot write " + path.string(), [&] {
    for (const auto& [name, x] : state) {
      detail::check_savable(name, x);
      if (name.size() > 65531 || name.find('\0') != std::string::npos) {
        throw FileError("the name {} is too long for zip, or has a zero byte",
                        detail::excerpt(name));
      }
    }
  });
  std::deque<std::pair<std::string, Array>> files;  // each one's preamble and elements
  std::vector<detail::ZipEntry> entries;
  for (const auto& [name, x] : state) {
    const auto& [preamble, elements] = files.emplace_back(
        detail::npy_preamble(detail::npy_descr(x.dtype()), x.shape()), x.data().contiguous());
    entries.push_back({name + ".npy", {preamble, detail::bytes_of(elements)}});
  }
  detail::write_zip(path, entries);
}

}  // namespace gradus
