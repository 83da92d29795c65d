#include "author/author.hpp"

#include <fmt/format.h>

#include "exercises/exercise.hpp"
#include "handout/private.hpp"
#include "status.hpp"
#include "tree.hpp"

namespace tutor {
namespace {

int tree_command(const Course& course, const Arguments& arguments) {
  Chapters shown = course.chapters;
  if (arguments.has("CH")) {
    const Chapter& last = find_chapter(course, arguments.text("CH"));
    std::erase_if(shown, [&](const Chapter& chapter) { return chapter.name > last.name; });
    for (Chapter& chapter : shown) {
      chapter.adds = chapter.name == last.name ? "← you are here" : "";
      chapter.faster_with.clear();
    }
  } else {
    shown = by_parts(shown);
  }
  fmt::print("{}", draw_tree(shown));
  return exit_done;
}

int exercises_command(const Course& course, const Arguments& arguments) {
  const Chapter& chapter = find_chapter(course, arguments.text("CH"));
  fmt::print("| exercise | task | in | minutes |\n|---|---|---|---|\n");
  for (const Exercise& exercise : load_exercises(course, chapter)) {
    fmt::print("| {} | {} | `{}` | {} |\n", exercise.name, exercise.title,
               join(exercise.files, "`, `"), exercise.minutes);
  }
  fmt::print(
      "\nIn your workspace (`./gradus start DIR` makes one), run `./gradus check {}`. The task is "
      "in "
      "a\ncomment at each hole.\n",
      chapter.number());
  return exit_done;
}

}  // namespace

Subcommands author_commands() {
  return {
      {"tree",
       "Draw the tech tree, or its chapters up to one",
       {{"CH", "A chapter"}},
       tree_command},
      {"exercises", "List a chapter's exercises", {{"CH", "A chapter", true}}, exercises_command},
      {"verify",
       "Prove the exercises and the stages, and check the lessons against the code",
       {{"CH", chapter_help},
        {"--fix", "Refresh stale listings, outputs, figures and trees"},
        {"--only PART", "lessons, exercises or stages"},
        private_option},
       verify_command},
  };
}

}  // namespace tutor
