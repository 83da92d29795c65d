// nlohmann-json is slow to compile, so it stays in this file.
#include <fstream>
#include <nlohmann/json.hpp>

#include "course.hpp"

namespace tutor {

Course load_course(const std::filesystem::path& build) {
  const std::filesystem::path file = build / "course.json";
  std::ifstream stream(file);
  if (!stream) throw std::runtime_error("cannot read " + file.string() + "; run ./gradus");
  const auto json = nlohmann::json::parse(stream);

  Course course;
  course.build = build;
  course.root = json.at("root").get<std::string>();
  json.at("cmake").get_to(course.cmake);
  json.at("ctest").get_to(course.ctest);
  json.at("programs").get_to(course.programs);
  for (const auto& entry : json.at("chapters")) {
    Chapter& chapter = course.chapters.emplace_back();
    entry.at("name").get_to(chapter.name);
    entry.at("part").get_to(chapter.part);
    entry.at("adds").get_to(chapter.adds);
    entry.at("kernels").get_to(chapter.kernels);
    entry.at("requires").get_to(chapter.required);
    entry.at("faster_with").get_to(chapter.faster_with);
  }
  return course;
}

}  // namespace tutor
