// The classes that the other files name or add to, and the errors.
#include <cstring>
#include <glue/halves.hpp>
#include <glue/package.hpp>
#include <glue/rules.hpp>

namespace gradus::python {
namespace {

PyObject* file_error = nullptr;
PyObject* out_of_memory_error = nullptr;

PyObject* python_type(const Error& error) {
  if (dynamic_cast<const ValueError*>(&error) != nullptr) return PyExc_ValueError;
  if (dynamic_cast<const ShapeError*>(&error) != nullptr) return PyExc_ValueError;
  if (dynamic_cast<const IndexError*>(&error) != nullptr) return PyExc_IndexError;
  if (dynamic_cast<const DTypeError*>(&error) != nullptr) return PyExc_TypeError;
  if (dynamic_cast<const FileError*>(&error) != nullptr) return file_error;
  if (dynamic_cast<const MemoryError*>(&error) != nullptr) return out_of_memory_error;
  return PyExc_RuntimeError;
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    // A message may quote a file's name or its bytes, which need not be UTF-8.
    const auto length = static_cast<Py_ssize_t>(std::strlen(error.what()));
    const auto message = nb::steal(PyUnicode_DecodeUTF8(error.what(), length, "backslashreplace"));
    PyErr_SetObject(python_type(error), message.ptr());
  }
}

// A RuntimeError that is also of the class that Python has for such a failure.
PyObject* add_error(nb::module_& top, const std::string& name, PyObject* also, const char* doc) {
  const nb::tuple bases = nb::make_tuple(nb::handle(also), nb::handle(PyExc_RuntimeError));
  const std::string path = "gradus._core." + name;
  PyObject* type = PyErr_NewExceptionWithDoc(path.c_str(), doc, bases.ptr(), nullptr);
  top.attr(name.c_str()) = nb::handle(type);
  return type;
}

}  // namespace

void bind_types(Package& package) {
  nb::module_& top = package.top;
  nb::set_leak_warnings(false);  // a daemon thread's tensors rightly outlive the interpreter

  file_error = add_error(top, "FileError", PyExc_OSError, "A file cannot be read or written.");
  out_of_memory_error =
      add_error(top, "OutOfMemoryError", PyExc_MemoryError, "The data does not fit in memory.");
  nb::register_exception_translator(translate);

  const nb::class_<Tensor> tensor_class(
      top, "Tensor", nb::is_weak_referenceable(), nb::type_slots(tensor_slots),
      "An N-dimensional array that remembers how it was computed.");
  bind_halves(top);
  nb::class_<Switch>(top, "_Switch", "A mode of this thread.");
}

}  // namespace gradus::python
