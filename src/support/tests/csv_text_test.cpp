#include <gtest/gtest.h>

#include <gradus/csv_text.hpp>
#include <gradus/error.hpp>

#include "error_message.hpp"

namespace gradus {
namespace {

using CsvTable = std::vector<std::vector<std::string>>;

CsvTable cells_of(std::string_view text) {
  CsvTable table;
  for (const CsvRow& row : split_csv(text, detect_separator(text), "marks.csv")) {
    table.push_back(row.cells);
  }
  return table;
}

TEST(CsvText, QuotesHoldSeparatorsLineEndsAndQuotes) {
  EXPECT_EQ(cells_of("\"a,b\",\"c\nd\", \"say \"\"hi\"\"\" \n5\" nail,\"\", x"),
            (CsvTable{{"a,b", "c\nd", "say \"hi\""}, {"5\" nail", "", "x"}}));
}

TEST(CsvText, EmptyCellsStayAndEmptyLinesGo) {
  EXPECT_EQ(cells_of("\n,a,\n\n,,\nb\n"), (CsvTable{{"", "a", ""}, {"", "", ""}, {"b"}}));
  EXPECT_EQ(cells_of(""), CsvTable{});
}

TEST(CsvText, ARowKnowsTheLineOnWhichItStarts) {
  const std::vector<CsvRow> rows = split_csv("sep=,\n\"a\nb\",c\n\nd,e\n", ',', "marks.csv");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].line, 2U);
  EXPECT_EQ(rows[1].line, 5U);
}

TEST(CsvText, TheSeparatorIsTheOneOnWhichTheRowsAgree) {
  EXPECT_EQ(detect_separator("a,b\n1,2\n"), ',');
  EXPECT_EQ(detect_separator("1,5;2,5\n3,5;4,5\n"), ';');
  EXPECT_EQ(detect_separator("Marks, week 1\na\tb\n1\t2\n"), '\t');
  EXPECT_EQ(detect_separator("a,b\nx;y,2\nz,3\n"), ',');
  EXPECT_EQ(detect_separator("\"a,b\"|c\n1|2\n"), '|');
  EXPECT_EQ(detect_separator("sep=:\na,b:c\n"), ':');
  EXPECT_EQ(detect_separator("one\ncolumn\n"), ',');
}

TEST(CsvText, FaultyQuotesAreRefusedWithTheirLine) {
  for (const char* text : {"a,b\n\"open,c\nd,e\n", "a,b\n\"x\"y,c\n"}) {
    EXPECT_TRUE(throws_with<FileError>("marks.csv: on line 2,", [&] { return cells_of(text); }));
  }
}

TEST(CsvText, ACellIsQuotedOnlyIfItMustBe) {
  EXPECT_EQ(csv_cell("Zoë Lee"), "Zoë Lee");
  EXPECT_EQ(csv_cell("Lee, \"Zo\""), "\"Lee, \"\"Zo\"\"\"");
  EXPECT_EQ(csv_cell("a\nb"), "\"a\nb\"");
  EXPECT_EQ(csv_cell("1,5", ';'), "1,5");
  EXPECT_EQ(csv_cell("a;=1"), "\"a;=1\"");
}

TEST(CsvText, AFormulaStaysTextAndANumberStaysANumber) {
  for (const std::string formula : {"=1+1", "+A1", "-2+3", "@SUM(A1)", " =1"}) {
    EXPECT_EQ(csv_cell(formula), "'" + formula);
  }
  for (const std::string harmless : {"-1.5", "+3", "-", "a=b", ""}) {
    EXPECT_EQ(csv_cell(harmless), harmless);
  }
}

}  // namespace
}  // namespace gradus
