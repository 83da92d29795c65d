# Other people's libraries. Only fmt is essential; whatever needs a missing one is skipped.

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads)
find_package(Iconv REQUIRED)  # part of the C library, or on macOS of the system

include(FetchContent)

# The launcher reads this file to learn what it has to install.
set(GRADUS_MISSING "${PROJECT_BINARY_DIR}/missing.txt")
file(WRITE "${GRADUS_MISSING}" "")

# gradus_dependency(<package> <oldest version> <archive> <its SHA-256> <target>...)
#
# Prefers an installed copy, and downloads the archive only if GRADUS_FETCH names the package.
macro(gradus_dependency package version url sha256)
  find_package(${package} ${version} CONFIG QUIET)
  if(NOT ${package}_FOUND AND "${package}" IN_LIST GRADUS_FETCH)
    message(STATUS "Fetching ${package}")
    FetchContent_Declare(${package} URL "${url}" URL_HASH SHA256=${sha256})
    FetchContent_MakeAvailable(${package})
    foreach(fetched ${ARGN})
      # As system headers, theirs are exempt from our warnings.
      set_property(TARGET ${fetched} APPEND PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
                   "$<TARGET_PROPERTY:${fetched},INTERFACE_INCLUDE_DIRECTORIES>")
    endforeach()
  elseif(NOT ${package}_FOUND)
    file(APPEND "${GRADUS_MISSING}" "${package}\n")
  endif()
endmacro()

if(NOT TARGET fmt::fmt)
  gradus_dependency(fmt 8
    https://github.com/fmtlib/fmt/archive/refs/tags/11.2.0.tar.gz
    bc23066d87ab3168f27cef3e97d545fa63314f5c79df5ea444d41d56f962c6af
    fmt fmt-header-only)
endif()

if(NOT TARGET nlohmann_json::nlohmann_json)
  gradus_dependency(nlohmann_json 3.10
    https://github.com/nlohmann/json/releases/download/v3.11.3/json.tar.xz
    d6c65aca6b1ed68e7a182f4757257b107ae403032760ed6ef121c9d55e81757d
    nlohmann_json)
endif()

find_package(ZLIB QUIET)  # few systems install the CONFIG file that gradus_dependency looks for
if(NOT TARGET ZLIB::ZLIB)
  set(ZLIB_BUILD_EXAMPLES OFF CACHE BOOL "Build a fetched zlib's examples")
  gradus_dependency(ZLIB ""
    https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
    zlibstatic)
  if(TARGET zlibstatic)
    add_library(ZLIB::ZLIB ALIAS zlibstatic)
  endif()
endif()

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_package(utf8proc MODULE QUIET)
if(NOT TARGET utf8proc::utf8proc)
  set(UTF8PROC_INSTALL OFF CACHE BOOL "Install a fetched utf8proc")
  set(gradus_shared "${BUILD_SHARED_LIBS}")
  set(BUILD_SHARED_LIBS OFF)  # since it is not installed, it has to go inside our library
  gradus_dependency(utf8proc ""
    https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.10.0.tar.gz
    6f4f1b639daa6dca9f80bc5db1233e9cbaa31a67790887106160b33ef743f136
    utf8proc)
  set(BUILD_SHARED_LIBS "${gradus_shared}")
  if(TARGET utf8proc AND NOT TARGET utf8proc::utf8proc)
    add_library(utf8proc::utf8proc ALIAS utf8proc)
  endif()
endif()

find_package(libcsv MODULE QUIET)
if(NOT TARGET libcsv::libcsv)
  gradus_dependency(libcsv ""
    https://downloads.sourceforge.net/project/libcsv/libcsv/libcsv-3.0.3/libcsv-3.0.3.tar.gz
    d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4)
  if(libcsv_SOURCE_DIR)  # it is one file, and comes with no CMakeLists.txt
    enable_language(C)
    add_library(libcsv STATIC "${libcsv_SOURCE_DIR}/libcsv.c")
    set_property(TARGET libcsv PROPERTY POSITION_INDEPENDENT_CODE ON)
    target_include_directories(libcsv SYSTEM PUBLIC "${libcsv_SOURCE_DIR}")
    add_library(libcsv::libcsv ALIAS libcsv)
  endif()
endif()

# In a function, so that what is set for a fetched libzip goes no further.
function(gradus_fetch_libzip)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_DISABLE_FIND_PACKAGE_libzip ON)  # Debian's package fails without libzip's own tools
  foreach(off BUILD_SHARED_LIBS BUILD_TOOLS BUILD_REGRESS BUILD_OSSFUZZ BUILD_EXAMPLES BUILD_DOC
              LIBZIP_DO_INSTALL ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL
              ENABLE_BZIP2 ENABLE_LZMA ENABLE_ZSTD)
    set(${off} OFF)
  endforeach()
  if(TARGET zlibstatic)
    set(ZLIB_LIBRARY zlibstatic)
    set(ZLIB_INCLUDE_DIR "${zlib_SOURCE_DIR}")
  endif()
  gradus_dependency(libzip ""
    https://libzip.org/download/libzip-1.11.4.tar.xz
    8a247f57d1e3e6f6d11413b12a6f28a9d388de110adc0ec608d893180ed7097b
    zip)
endfunction()

find_package(libzip MODULE QUIET)
if(NOT TARGET libzip::zip)
  gradus_fetch_libzip()
endif()

# Vulkan's own library is loaded at run time, if at all. To build, we need its headers and glslang.
find_path(GRADUS_VULKAN_HEADERS vulkan/vulkan.hpp HINTS "$ENV{VULKAN_SDK}/include")
find_program(GRADUS_GLSLANG glslangValidator)
if(GRADUS_VULKAN_HEADERS AND GRADUS_GLSLANG)
  add_library(Vulkan::compute INTERFACE IMPORTED)
  target_include_directories(Vulkan::compute INTERFACE "${GRADUS_VULKAN_HEADERS}")
else()
  file(APPEND "${GRADUS_MISSING}" "Vulkan\n")
endif()

# MPI's own target would bring the flags with which MPI itself was compiled.
if(GRADUS_COURSE AND EXISTS "${PROJECT_SOURCE_DIR}/chapters/26-data-parallel")
  set(MPI_CXX_SKIP_MPICXX ON)
  find_program(MPI_CXX_COMPILER mpicxx)
  if(MPI_CXX_COMPILER)
    find_package(MPI COMPONENTS CXX QUIET)
  endif()
  if(MPI_CXX_FOUND)
    add_library(MPI::messages INTERFACE IMPORTED)
    target_include_directories(MPI::messages INTERFACE ${MPI_CXX_INCLUDE_DIRS})
    target_compile_definitions(MPI::messages INTERFACE GRADUS_MPI ${MPI_CXX_COMPILE_DEFINITIONS})
    target_link_libraries(MPI::messages INTERFACE ${MPI_CXX_LIBRARIES})
  else()
    file(APPEND "${GRADUS_MISSING}" "MPI\n")
  endif()
endif()

if(GRADUS_COURSE)
  set(BUILD_GMOCK OFF CACHE BOOL "Build GoogleMock with a fetched GoogleTest")
  set(INSTALL_GTEST OFF CACHE BOOL "Install a fetched GoogleTest")
  gradus_dependency(GTest 1.11
    https://github.com/google/googletest/archive/refs/tags/v1.15.2.tar.gz
    7b42b4d6ed48810c5362c265a17faebe90dc2373c885e5216439d37927f02926
    gtest gtest_main)
  gradus_dependency(CLI11 2
    https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.2.tar.gz
    f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a
    CLI11)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # this yaml-cpp asks for a CMake that version 4 has dropped
  gradus_dependency(yaml-cpp ""
    https://github.com/jbeder/yaml-cpp/archive/refs/tags/0.8.0.tar.gz
    fbe74bbdcee21d656715688706da3c8becfd946d92cd44705cc6098bb23b3a16
    yaml-cpp)
  if(yaml-cpp_SOURCE_DIR)  # it leaves out a header that GCC 15 no longer brings in by chance
    target_compile_options(yaml-cpp PRIVATE "SHELL:-include cstdint")
  endif()

  # Only marking needs it. Homebrew keeps its copy out of the way of the system's, which has no header.
  list(APPEND CMAKE_SYSTEM_PREFIX_PATH /opt/homebrew/opt/libarchive /usr/local/opt/libarchive)
  find_package(LibArchive QUIET)
  if(NOT LibArchive_FOUND)
    file(APPEND "${GRADUS_MISSING}" "LibArchive\n")
  endif()

  if(NOT TARGET GTest::gtest_main)
    message(STATUS "Skipping the tests: GoogleTest was not found")
  endif()
endif()

if(NOT TARGET fmt::fmt)
  message(FATAL_ERROR "Gradus needs fmt 8 or newer. Install it (libfmt-dev, fmt-devel or fmt), "
                      "or pass -DGRADUS_FETCH=fmt to download it.")
endif()
