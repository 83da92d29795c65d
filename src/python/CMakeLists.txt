# The Python package, laid out in this folder's build folder so that it can be imported from there.

get_property(skipped GLOBAL PROPERTY GRADUS_SKIPPED)
list(FILTER skipped EXCLUDE REGEX "^2[4-6]-")  # without Part VI, it only lacks the device "gpu"
if(skipped)
  file(STRINGS "${GRADUS_MISSING}" missing)
  list(REMOVE_ITEM missing Vulkan MPI)
  message(FATAL_ERROR "The Python module needs every chapter, but ${skipped} lacks a library. "
                      "Install ${missing}, or download with -DGRADUS_FETCH=\"${missing}\".")
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind 3 CONFIG QUIET)
if(NOT nanobind_FOUND)
  message(FATAL_ERROR "The Python module needs nanobind 3: "
                      "${Python_EXECUTABLE} -m pip install 'nanobind>=3.1'")
endif()

# Each bindings/NAME.cpp defines bind_NAME. The others use the classes of the first two.
file(GLOB bindings CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" bindings/*.cpp)
list(PREPEND bindings bindings/dtypes.cpp bindings/types.cpp)
list(REMOVE_DUPLICATES bindings)
list(TRANSFORM bindings REPLACE "bindings/(.*)\\.cpp" "bind_\\1" OUTPUT_VARIABLE binders)
list(JOIN binders ", " binders)
configure_file(module.cpp.in module.cpp @ONLY)

file(GLOB glue CONFIGURE_DEPENDS glue/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE
                    ${bindings} ${glue} "${CMAKE_CURRENT_BINARY_DIR}/module.cpp")
gradus_compile_options(_core -O1)
target_include_directories(_core PRIVATE .)
target_link_libraries(_core PRIVATE gradus::gradus)
set(package "${CMAKE_CURRENT_BINARY_DIR}/gradus")
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${package}>")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     gradus/*.py gradus/py.typed)
file(GLOB_RECURSE earlier "${package}/*.py")  # some of which may have moved since
file(REMOVE ${earlier} "${package}/py.typed")
foreach(source IN LISTS sources)
  configure_file(${source} ${source} COPYONLY)
endforeach()

# In a stub, __getattr__ would make every misspelt method pass.
file(CONFIGURE OUTPUT omitted.txt CONTENT "gradus._core.Tensor.__getattr__:\n")
nanobind_add_stub(python-stubs MODULE gradus._core RECURSIVE INCLUDE_PRIVATE
                  PATTERN_FILE "${CMAKE_CURRENT_BINARY_DIR}/omitted.txt"
                  OUTPUT_PATH "${package}" OUTPUT "${package}/_core/__init__.pyi"
                  PYTHON_PATH "${CMAKE_CURRENT_BINARY_DIR}" DEPENDS _core)
add_custom_command(TARGET python-stubs POST_BUILD VERBATIM COMMAND "${Python_EXECUTABLE}"
                   "${CMAKE_CURRENT_SOURCE_DIR}/mend_stubs.py" "${package}/_core/__init__.pyi")

install(DIRECTORY "${package}" DESTINATION . COMPONENT python EXCLUDE_FROM_ALL
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
