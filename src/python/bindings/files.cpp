// Chapter 12's formats. gradus/_files.py chooses among them by a file's extension.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>

#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/atomic_file.hpp>
#include <gradus/csv.hpp>
#include <gradus/formats.hpp>

namespace gradus::python {
namespace {

using Names = std::vector<std::string>;

char mark(const std::optional<std::string>& given) {
  if (given && given->size() != 1) throw ValueError("'{}' is not one ASCII character", *given);
  return given ? given->front() : '\0';
}

Table load_table(const std::filesystem::path& path, const std::optional<std::string>& separator,
                 const std::optional<std::string>& decimal, std::optional<bool> header,
                 const std::string& encoding, std::optional<size_t> skip,
                 std::optional<bool> totals) {
  CsvOptions options{mark(separator), mark(decimal), CsvHeader::detect, encoding, skip, totals};
  if (header) options.header = *header ? CsvHeader::yes : CsvHeader::no;
  return load_csv(path, options);
}

Names names_of(const Table& table) {
  Names names;
  for (const Column& column : table.columns) names.push_back(column.name);
  return names;
}

std::pair<Tensor, Names> labels_of(const Table& table, const std::string& name,
                                   const std::optional<Names>& names) {
  const Labels labels = names ? table.labels(name, *names) : table.labels(name);
  return {labels.numbers, labels.names};
}

TableExamples examples_of(const Table& table, const std::string& target, const Names& ignore,
                          const Names& labels, std::optional<DType> dtype,
                          const std::optional<TableExamples>& like) {
  return to_dataset(table, target, {ignore, labels, dtype.value_or(default_dtype()), like});
}

// Calls `fill` with a function that writes bytes. The file appears only if that returns.
void save_whole(const std::filesystem::path& path, const nb::callable& fill) {
  const auto file = std::make_shared<AtomicFile>(path);
  const auto write = [weak = std::weak_ptr(file)](nb::handle data) {
    const nb::bytes bytes(data);
    std::shared_ptr(weak)->write({bytes.c_str(), bytes.size()});
    return bytes.size();
  };
  call(fill, nb::make_tuple(nb::cpp_function(write)));
  file->commit();
}

void bind_tables(nb::module_& data) {
  nb::class_<TableExamples>(data, "TableExamples", "Examples, and what their numbers stand for.")
      .def_ro("data", &TableExamples::data, "Inputs [rows, features] and targets [rows].")
      .def_ro("features", &TableExamples::features, "Such as 'age' or 'colour=red'.")
      .def_ro("classes", &TableExamples::classes, "The target's labels; none if it is a number.");
  nb::class_<Table>(data, "Table", "Named columns of equal length.")
      .def_prop_ro("columns", names_of, "Their names, in the file's order.")
      .def(
          "cells", [](const Table& t, const std::string& name) { return t.column(name).cells; },
          "name"_a, "A column as text.")
      .def(
          "numbers",
          [](const Table& t, const std::string& name) { return Tensor(t.numbers(name)); }, "name"_a,
          "A column as float64.")
      .def("labels", labels_of, "name"_a, "names"_a = nb::none(),
           "A column as categories: their numbers, and their names, which may be given.")
      .def("to_dataset", examples_of, "target"_a, "ignore"_a = Names(), "labels"_a = Names(),
           "dtype"_a = nb::none(), "like"_a = nb::none(),
           "Examples that predict one column from the others, with the features and classes of "
           "`like`.");
  data.def("load_csv", load_table, "path"_a, "separator"_a = nb::none(), "decimal"_a = nb::none(),
           "header"_a = nb::none(), "encoding"_a = "UTF-8", "skip"_a = nb::none(),
           "totals"_a = nb::none(),
           "Reads a CSV file. What could be read in two ways is refused, with the option to set.");
}

}  // namespace

void bind_files(Package& package) {
  nb::module_& top = package.top;
  top.def("load_npy", load_npy, "path"_a, "Reads what numpy.save wrote.");
  top.def("save_npy", save_npy, "path"_a, "tensor"_a, "Writes what numpy.load reads.");
  top.def("load_npz", load_npz, "path"_a, "Reads what numpy.savez or savez_compressed wrote.");
  top.def("save_npz", save_npz, "path"_a, "tensors"_a, "Writes an archive, as numpy.savez does.");
  top.def("load_safetensors", load_safetensors, "path"_a, "Reads a safetensors file's tensors.");
  top.def("load_safetensors_metadata", load_safetensors_metadata, "path"_a, "Reads its notes.");
  top.def("save_safetensors", save_safetensors, "path"_a, "tensors"_a, "metadata"_a = Metadata(),
          "Writes a safetensors file.");
  top.def("load_idx", load_idx, "path"_a, "Reads an IDX file, such as MNIST's, gzipped or not.");
  top.def("_save_whole", save_whole);
  bind_tables(package.data);
}

}  // namespace gradus::python
