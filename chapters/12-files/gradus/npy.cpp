#include <algorithm>
#include <gradus/atomic_file.hpp>
#include <gradus/formats.hpp>
#include <gradus/npy.hpp>

namespace gradus {
namespace detail {
namespace {

const ElementType& type_of_descr(const std::string& descr) {
  const std::string name = descr.substr(std::min(descr.find_first_not_of("<>|="), descr.size()));
  if (const ElementType* type = find_npy_type(name)) return *type;
  if (name.starts_with('O')) {
    throw FileError(
        "it holds Python objects, whose pickles could run any code and are never loaded");
  }
  static const std::map<char, std::string> kinds = {
      {'c', "complex numbers"}, {'f', "floats"}, {'S', "strings"},   {'U', "strings"},
      {'V', "raw records"},     {'M', "dates"},  {'m', "time spans"}};
  const auto kind = kinds.find(name[0]);
  throw FileError("it holds {} of type {}, which no dtype can",
                  kind != kinds.end() ? kind->second : "elements", excerpt(descr));
}

NpyHeader read_npy_header(Input& input) {
  if (input.bytes(npy_magic.size()) != npy_magic) throw FileError("it is not an npy file");
  const std::uint64_t major = input.number(1);
  const std::uint64_t minor = input.number(1);
  if (major < 1 || major > 3 || minor != 0) {
    throw FileError("it is version {}.{} of npy, and we know 1.0, 2.0 and 3.0", major, minor);
  }
  const std::uint64_t length = input.number(major == 1 ? 2 : 4);
  if (length > 65535) throw FileError("its header claims {} bytes; the limit is 65535", length);
  return parse_npy_header(input.bytes(length));
}

}  // namespace

Array read_npy(Input& input) {
  NpyHeader header = read_npy_header(input);
  const ElementType& type = type_of_descr(header.descr);
  const std::endian order = header.descr[0] == '>' ? std::endian::big : std::endian::little;
  if (!header.fortran_order) return type.read(input, header.shape, order);

  // Column after column is the transpose, row after row.
  std::reverse(header.shape.begin(), header.shape.end());
  return type.read(input, header.shape, order).permute().contiguous();
}

std::string npy_descr(DType dtype) {
  if (element_type(dtype).npy.empty()) throw FileError("NumPy has no {}; convert it first", dtype);
  return (item_size(dtype) == 1 ? "|" : "<") + std::string(element_type(dtype).npy);
}

}  // namespace detail

Tensor load_npy(const std::filesystem::path& path) {
  return detail::parse_file(path, [](detail::FileInput file) {
    if (!file.starts_with(detail::npy_magic)) file.refuse_as("an npy file");
    return detail::read_npy(file);
  });
}

void save_npy(const std::filesystem::path& path, const Tensor& x) {
  if (!x.defined()) throw FileError("cannot write {}: the tensor is undefined", path.string());
  AtomicFile file(path);
  file.write(detail::npy_preamble(detail::npy_descr(x.dtype()), x.shape()));
  file.write(detail::bytes_of(x.data().contiguous()));
  file.commit();
}

}  // namespace gradus
