#include <gtest/gtest.h>

#include <demo/main.hpp>
#include <gradus/error.hpp>

#include "error_message.hpp"

namespace gradus::demo {
namespace {

using testing::internal::CaptureStderr;
using testing::internal::CaptureStdout;
using testing::internal::GetCapturedStderr;
using testing::internal::GetCapturedStdout;

const Usage usage = {"A toy.",
                     {{"--steps N", "how many steps"},
                      {"--rate X", "how long a step is"},
                      {"--quiet", "say less"},
                      {"LEFT", "one shape"},
                      {"RIGHT", "another"}}};

testing::AssertionResult refused(const std::vector<std::string>& words, const std::string& cause) {
  return throws_with<ValueError>(cause, [&] {
    const Arguments arguments(usage, words);
    return std::pair(arguments.integer("--steps", 1, 1, 100), arguments.real("--rate", 1));
  });
}

TEST(Arguments, OptionsFlagsAndWordsMix) {
  const Arguments arguments(usage, {"3,4", "--steps=7", "--rate", "-0.5", "--quiet", "-1"});
  EXPECT_EQ(arguments.integer("--steps", 1), 7);
  EXPECT_EQ(arguments.real("--rate", 1), -0.5);
  EXPECT_TRUE(arguments.has("--quiet"));
  EXPECT_EQ(arguments.text("LEFT"), "3,4");
  EXPECT_EQ(arguments.text("RIGHT"), "-1");
}

TEST(Arguments, WhatIsAbsentFallsBack) {
  const Arguments arguments(usage, {});
  EXPECT_EQ(arguments.integer("--steps", 9), 9);
  EXPECT_EQ(arguments.text("LEFT", "2"), "2");
  EXPECT_FALSE(arguments.has("--quiet"));
  EXPECT_TRUE(throws_with<ValueError>("declare", [&] { return arguments.has("--typo"); }));
}

TEST(Arguments, MistakesAreNamed) {
  EXPECT_TRUE(refused({"--step", "3"}, "unknown option --step"));
  EXPECT_TRUE(refused({"--steps"}, "--steps needs a value"));
  EXPECT_TRUE(refused({"--steps", "--quiet"}, "--steps needs a value"));
  EXPECT_TRUE(refused({"--steps", "3", "--steps=4"}, "--steps is given twice, as '3' and '4'"));
  EXPECT_TRUE(refused({"--quiet=1"}, "takes no value"));
  EXPECT_TRUE(refused({"a", "b", "c"}, "unexpected argument 'c'"));
  EXPECT_TRUE(refused({"--steps", "1.5"}, "whole number, not '1.5'"));
  EXPECT_TRUE(refused({"--steps", "0"}, "at least 1"));
  EXPECT_TRUE(refused({"--steps", "101"}, "at most 100"));
  EXPECT_TRUE(refused({"--steps", "99999999999999999999"}, "from 1 to 100"));
  EXPECT_TRUE(refused({"--rate", "0,5"}, "not '0,5'"));
  EXPECT_TRUE(refused({"--rate", "nan"}, "finite"));
}

TEST(Run, PassesTheArgumentsToTheBody) {
  const std::vector<const char*> argv = {"demo", "--steps", "7"};
  int64_t steps = 0;
  const auto body = [&](const Arguments& arguments) { steps = arguments.integer("--steps", 1); };
  EXPECT_EQ(run(3, argv.data(), usage, body), 0);
  EXPECT_EQ(steps, 7);
}

TEST(Run, HelpReplacesTheBody) {
  const std::vector<const char*> argv = {"demo", "--wrong", "--help"};
  CaptureStdout();
  const int status = run(3, argv.data(), usage, [](const Arguments&) { FAIL(); });
  EXPECT_NE(GetCapturedStdout().find("--steps N  how many steps"), std::string::npos);
  EXPECT_EQ(status, 0);
}

TEST(Run, AnExceptionBecomesOneMessageAndStatusTwo) {
  const std::vector<const char*> argv = {"demo"};
  CaptureStderr();
  const int status = run(1, argv.data(), usage, [](const Arguments&) { throw FileError("gone"); });
  EXPECT_EQ(GetCapturedStderr(), "error: gone\n");
  EXPECT_EQ(status, 2);
}

TEST(Run, ADemoThatCatchesCtrlCEndsWithStatus130) {
  const std::vector<const char*> argv = {"demo"};
  EXPECT_EQ(run(1, argv.data(), usage, [](const Arguments&) { interrupted = SIGINT; }), 130);
  interrupted = 0;
}

TEST(Heading, TheRuleIsAsLongAsTheTitle) {
  CaptureStdout();
  heading("Zoë");
  EXPECT_EQ(GetCapturedStdout(), "\nZoë\n───\n");
}

}  // namespace
}  // namespace gradus::demo
