// The course as the chapters' CMakeLists.txt files declare it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "strings.hpp"

namespace tutor {

struct Chapter {
  std::string name;  // "02-broadcasting"
  std::string part;
  std::string adds;
  Strings required;
  Strings faster_with;
  std::string kernels;  // the function that offers them, if it has any

  std::string number() const { return name.substr(0, 2); }
  std::string topic() const { return name.substr(3); }
  std::string demo() const { return "demo-" + name; }
};

using Chapters = std::vector<Chapter>;

struct Course {
  std::filesystem::path root;
  std::filesystem::path build;
  std::string cmake;
  std::string ctest;
  Strings programs;   // the test and demo targets that exist
  Chapters chapters;  // each after those that it requires

  bool has_program(const std::string& target) const { return is_one_of(target, programs); }
};

// Reads the course.json that CMake wrote into the build folder.
Course load_course(const std::filesystem::path& build);

// The chapter that "2", "02", "broadcasting" or "02-broadcasting" means, or a UsageError.
const Chapter& find_chapter(const Course& course, std::string spelling);

// One chapter, or a range such as "01..03".
Chapters select_chapters(const Course& course, const std::string& spelling);

// Whether `chapter` is `other`, or requires it at any remove.
bool builds_on(const Course& course, const Chapter& chapter, const std::string& other);

// Whether the demo of `chapter` links `other`: as something it builds on, or is faster with.
bool demo_links(const Course& course, const Chapter& chapter, const std::string& other);

}  // namespace tutor
