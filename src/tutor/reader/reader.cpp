#include "reader/reader.hpp"

#include "learner/learner.hpp"
#include "learner/workspace.hpp"
#include "status.hpp"

namespace tutor {
namespace {

// In a workspace these would run the reference, and a learner could take the result for their own.
template <auto command>
int outside_workspaces(const Course& course, const Arguments& arguments) {
  if (workspace_of(course)) {
    throw UsageError(
        "that command is for the course's own folder. In a workspace, ./gradus check tests your "
        "code, and ./gradus run CH runs it.");
  }
  return command(course, arguments);
}

}  // namespace

Subcommands reader_commands() {
  return {
      {"tour", "Build Part I and run its demos in order", {}, outside_workspaces<tour_command>},
      {"run",
       "Run a chapter's demo or a file of yours; in a workspace, on your own code",
       {{"CH", "A chapter such as 07, a range such as 01..03, or a file such as scratch.cpp", true},
        {"--debug", "Compile your code with checks, and for a debugger"}},
       learner::run_command,
       "Arguments after -- go to the demo: ./gradus run 06 -- --data names.txt"},
      {"lm",
       "Train, run, shrink and tune language models",
       {},
       learner::lm_command,
       "Try ./gradus lm --help"},
      {"test",
       "Run every chapter's tests, or one chapter's",
       {{"CH", chapter_help}, {"--all", "Also run tests/, which needs Python"}},
       outside_workspaces<test_command>},
      {"bench",
       "Time the library against NumPy, PyTorch and OpenBLAS",
       {{"FILTER", "Only the rows with this in their names, such as matmul or scaling"},
        {"--markdown", "Print the tables as Markdown"},
        {"--quick", "Leave out torch.compile, and conda-forge's PyTorch"}},
       outside_workspaces<bench_command>},
      {"book",
       "Build the book as a website, and open it",
       {{"--out DIR", "Where to put it; then it is not opened"}},
       book_command},
  };
}

}  // namespace tutor
