// How to compile and link one chapter's programs by hand, as src/cmake/workbench.cmake writes it.
#pragma once

#include "course.hpp"

namespace tutor {

struct Manifest {
  std::string compiler;
  Strings flags;      // the standard, definitions and include folders
  Strings library;    // the objects of the chapter and of all that it requires
  Strings practice;   // those of its practice/ folder
  Strings tests;      // its tests, and the main that reports on them
  Strings demo;       // its demo, and what all demos share
  Strings libraries;  // for the end of the link line
  Strings gtest;
};

// `name` is a chapter's, or "stages".
Manifest load_manifest(const Course& course, const std::string& name);

}  // namespace tutor
