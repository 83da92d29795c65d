// Pencil questions on files.
#include <demo/quiz.hpp>
#include <gradus/npy.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question two_bytes() {
  const int64_t low = pick(5, 9);
  const int64_t high = pick(1, 4);
  const bool big = pick(0, 1) == 0;
  const std::string bytes = little_endian(big ? low * 256 + high : high * 256 + low, 2);
  return {
      format("A file holds the bytes `{:02x} {:02x}`. What {}-endian number is that, in decimal?",
             int{bytes[0]}, int{bytes[1]}, big ? "big" : "little"),
      std::to_string(decode_unsigned(bytes, big ? std::endian::big : std::endian::little)),
      format("The {} byte counts the units: {} * 256 + {}.", big ? "last" : "first", high, low)};
}

Question file_size() {
  const Array x = zeros(pick_shape(2), pick(0, 1) == 0 ? float32 : int64);
  const size_t preamble = detail::npy_preamble(detail::npy_descr(x.dtype()), x.shape()).size();
  return {format("An array of {} has shape {}. Its npy file has {} bytes before the elements. How "
                 "many bytes has the file in all?",
                 x.dtype(), x.shape(), preamble),
          std::to_string(preamble + detail::bytes_of(x).size()),
          format("There are {} elements of {} bytes.", x.numel(), item_size(x.dtype()))};
}

Question fortran_order() {
  const Array stored = pick_numbers({6}, 1, 9);
  return {format("An npy file has shape (2, 3), Fortran order, and the elements {}. What are the "
                 "rows of the array that is loaded?",
                 text(stored)),
          text(stored.reshape({3, 2}).T()), "The elements go down each column in turn."};
}

Question half_float() {
  const int64_t sign = pick(0, 1);
  const int64_t exponent = pick(15, 19);
  const int64_t fraction = 256 * pick(1, 3);
  return {format("A float16 has the sign bit {}, the exponent bits e = {} and the fraction bits "
                 "f = {}. What is its value?",
                 sign, exponent, fraction),
          format("{}", from_float16(sign << 15 | exponent << 10 | fraction)),
          format("It is {}(1 + {} / 1024) * 2^({} - 15).", sign ? "-" : "", fraction, exponent)};
}

Question offsets() {
  const Array first = zeros(pick_shape(2), float32);
  const Array second = zeros(pick_shape(1), float32);
  const int64_t begin = std::ssize(detail::bytes_of(first));
  return {format("A safetensors file holds a float32 weight of shape {}, and then a float32 bias "
                 "of shape {}. What are the bias's `data_offsets`, as [begin, end]?",
                 first.shape(), second.shape()),
          to_string(Ints{begin, begin + std::ssize(detail::bytes_of(second))}),
          "They count bytes from the end of the header, and each element takes 4."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {two_bytes, file_size, fortran_order, half_float, offsets});
}
