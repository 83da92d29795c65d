#include "stages/step.hpp"

#include "exercises/yaml.hpp"
#include "stages/stages.hpp"
#include "status.hpp"

namespace tutor::stages {
namespace {

Step read_step(const YAML::Node& node, const std::string& chapter, const fs::path& folder) {
  allow_keys(node, {"name", "title", "points", "adds", "hints", "mistakes"});
  const std::string name = text_at(node, "name");
  const std::vector<fs::path> answers = files_under(folder / "answer");
  if (answers.size() > 1) refuse(node, "a stage has only one file in answer/");
  Step step{chapter,
            name,
            text_at(node, "title"),
            node["points"].as<int>(10),
            texts_at(node, "adds"),
            texts_at(node, "hints"),
            {},
            folder / "tests" / (name + "_test.cpp"),
            answers.empty() ? "" : folder / "answer" / answers.front(),
            fs::exists(folder / "train.cpp")};
  if (!fs::exists(step.tests)) refuse(node, "there is no " + step.tests.string());
  for (const YAML::Node& item : items_at(node, "mistakes")) {
    step.mistakes.push_back(read_mistake(item, {step.answer.filename()}));
  }
  return step;
}

}  // namespace

Steps load_steps(const Course& course) {
  Steps steps;
  for (const Chapter& chapter : course.chapters) {
    const fs::path folder = course.root / "chapters" / chapter.name / "stage";
    if (!fs::exists(folder / "stage.yaml")) continue;
    for_each_item(folder / "stage.yaml", [&](const YAML::Node& node) {
      const Step step = read_step(node, chapter.name, folder);
      for (const Step& other : steps) {
        if (other.name == step.name) refuse(node, step.name + " is named twice");
      }
      steps.push_back(step);
    });
  }
  return steps;
}

void require_stage(const Course& course, const Chapter& chapter) {
  Strings numbers;
  for (const Step& step : load_steps(course)) {
    if (step.chapter == chapter.name) return;
    if (!is_one_of(step.stage(), numbers)) numbers.push_back(step.stage());
  }
  throw UsageError(chapter.name + " has no stage. The stages are " + join(numbers, ", ") + ".");
}

void write_answer(const Steps& steps, const fs::path& mine) {
  std::string includes;
  for (const Step& step : steps) {
    const std::string line = "#include \"" + step.answer.filename().string() + "\"\n";
    if (contains(includes, line)) continue;
    write_file(mine / step.answer.filename(), read_file(step.answer));
    includes += line;
  }
  write_file(mine / "mine.hpp", includes.empty() ? "" : "#pragma once\n\n" + includes);
}

void write_answer_up_to(const Course& course, const std::string& last, const fs::path& mine) {
  write_answer(those(load_steps(course), [&](const Step& step) { return step.chapter <= last; }),
               mine);
}

std::vector<fs::path> sources_in(const fs::path& mine) {
  std::vector<fs::path> sources;
  for (const fs::path& file : files_under(mine)) {
    const bool hidden = file.filename().string().starts_with('.');  // as an editor's drafts are
    if (file.extension() == ".cpp" && !hidden) sources.push_back(mine / file);
  }
  return sources;
}

}  // namespace tutor::stages
