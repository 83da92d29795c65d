// The command line of ./gradus. CLI11 is slow to compile, so it stays in this file.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "commands.hpp"
#include "status.hpp"

namespace tutor {
namespace {

void declare(CLI::App& app, const Subcommand& command, Arguments& arguments) {
  CLI::App* parser = app.add_subcommand(command.name, command.help)->footer(command.after_dashes);
  for (const Parameter& parameter : command.parameters) {
    const std::size_t space = parameter.form.find(' ');
    const std::string name = parameter.form.substr(0, space);
    const auto store = [&arguments, name](const std::string& text) {
      arguments.given[name] = text;
    };
    if (name.starts_with("--") && space == std::string::npos) {
      parser->add_flag_callback(
          name, [store] { store(""); }, parameter.help);
    } else {
      parser->add_option_function<std::string>(name, store, parameter.help)
          ->type_name(space == std::string::npos ? "" : parameter.form.substr(space + 1))
          ->required(parameter.required);
    }
  }
}

int dispatch(int argc, char** argv) {
  CLI::App app("Build a tensor library with autograd, a chapter at a time.", "./gradus");
  app.require_subcommand(0, 1);
  app.footer("With no command, draws the tech tree.");
  Subcommands commands;
  std::vector<Subcommands> groups = {reader_commands(), learner_commands(), quiz_commands()};
#ifndef GRADUS_HANDOUT
  groups.insert(groups.end(),
                {handout_commands(), exam_commands(), grading_commands(), author_commands()});
#endif
  for (const Subcommands& group : groups)
    commands.insert(commands.end(), group.begin(), group.end());
  Arguments arguments;
  for (const Subcommand& command : commands) declare(app, command, arguments);
  const auto chosen = [&] {
    return std::find_if(commands.begin(), commands.end(), [&](const Subcommand& command) {
      return app.got_subcommand(command.name);
    });
  };
  const auto after_dashes = [&] {
    return chosen() == commands.end() ? "" : chosen()->after_dashes;
  };

  char** const end = argv + argc;
  // All that follows `lm` is for that program to read.
  const bool is_lm = argc > 1 && argv[1] == std::string_view("lm");
  char** const dashes = is_lm ? argv + 2 : std::find(argv + 1, end, std::string_view("--"));
  arguments.passed_on.assign(dashes == end || is_lm ? dashes : dashes + 1, end);
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    const std::string advice = after_dashes().empty() ? "See ./gradus --help" : after_dashes();
    throw UsageError(std::string(error.what()) + "\n" + advice);
  }
  if (!arguments.passed_on.empty() && after_dashes().empty()) {
    throw UsageError("only run takes arguments after --");
  }

  // This program is bin/tutor in the build folder.
  const Course course =
      load_course(std::filesystem::canonical(argv[0]).parent_path().parent_path());
  return chosen() == commands.end() ? overview_command(course) : chosen()->run(course, arguments);
}

}  // namespace
}  // namespace tutor

int main(int argc, char** argv) {
  try {
    return tutor::dispatch(argc, argv);
  } catch (const tutor::UsageError& error) {
    std::cerr << "gradus: " << error.what() << '\n';
    return tutor::exit_bad_input;
  } catch (const std::exception& error) {
    std::cerr << "gradus: " << error.what() << '\n';
    return tutor::exit_failed;
  }
}
