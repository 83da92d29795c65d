#include <fmt/format.h>

#include <gradus/csv.hpp>
#include <tests/binary_files.hpp>

using namespace gradus;
using namespace gradus::test;
using namespace std::string_literals;

namespace {

using Texts = std::vector<std::string>;

Table table_of(const std::string& text, const CsvOptions& options = {}) {
  return parse_csv(text, "t.csv", options);
}

Texts names_in(const Table& table) {
  Texts names;
  for (const Column& column : table.columns) names.push_back(column.name);
  return names;
}

// Passes if making examples for the column y is refused with this in the message.
testing::AssertionResult csv_refused(const std::string& text, const std::string& cause) {
  return throws_with<FileError>(cause, [&] { return to_dataset(table_of(text), "y"); });
}

TEST(CsvLayout, OneTableSavedInManyWays) {
  for (const std::string& text : Texts{
           "x,y\n1.5,é\n-2,b\n",
           "x,y\r\n1.5,é\r\n-2,b",
           "x;y\r1,5;é\r-2;b\r",
           "x\ty\n1,5\té\n-2\tb\n",
           "sep=|\nx|y\n1.5|é\n-2|b\n",
           "\"x\",\"y\"\n\"1,5\",\"é\"\n\"-2\",\"b\"\n",
           " x , y \n 1.5 ,\u00A0é\n-2, b\n",
           "\xEF\xBB\xBFx,y\n1.5,é\n-2,b\n",
           "x,y\n1.5,\xE9\n-2,b\n",
           "\xFF\xFEx\0,\0y\0\n\0001\0.\0005\0,\0\xE9\0\n\0-\0002\0,\0b\0"s,
           "Results\n\nx,y\n1.5,é\n-2,b\n",
           "Results,,\n2024,,\n,,\nx,y,\n1.5,é,\n,,\n\n-2,b,\n,,\n",
           "# made by me, today\nx,y\n1.5,é\n-2,b\n",
           "# x,y\n1.5,é\n-2,b\n",
           ",,\n,x,y\n,1.5,é\n,-2,b\n",
           "x,y\n1.5,é\nx,y\n-2,b\n",
       }) {
    SCOPED_TRACE(text);
    const TestFile file;
    const Table table = load_csv(file.holding(text));
    ASSERT_EQ(names_in(table), (Texts{"x", "y"}));
    EXPECT_SAME(table.numbers("x"), {1.5, -2});
    EXPECT_EQ(table.column("y").cells, (Texts{"é", "b"}));
  }
}

TEST(CsvLayout, ATitleMayHaveSeveralCells) {
  EXPECT_EQ(names_in(table_of("Year,2024,\nx,y,z\n1,2,3\n")), (Texts{"x", "y", "z"}));
}

TEST(CsvLayout, TitlesMayTakeAsManyRowsAsTheTable) {
  EXPECT_EQ(names_in(table_of("Flats,\nto let,\nx,y\n1,2\n")), (Texts{"x", "y"}));
}

TEST(CsvLayout, AColumnWithoutAHeadingIsNumberedFromOne) {
  EXPECT_EQ(names_in(table_of("x,,y\n1,2,3\n4,5,6\n")), (Texts{"x", "2", "y"}));
}

TEST(CsvLayout, QuotesProtectSeparatorsAndLineEnds) {
  const Table table = table_of("x,y\n1,\"a, \"\"b\"\"\nc\"\n\n2,d\n");
  EXPECT_EQ(table.column("y").cells, (Texts{"a, \"b\"\nc", "d"}));
  EXPECT_EQ(table.lines, (std::vector<size_t>{2, 5}));
}

TEST(CsvLayout, WithoutAHeaderColumnsAreNumberedAndNoRowIsLost) {
  for (const char* title : {"", "Irises\n"}) {
    const Table table = table_of(title + "5.1,3,a\n4.9,2,b\n"s);
    EXPECT_EQ(names_in(table), (Texts{"1", "2", "3"}));
    EXPECT_SAME(table.numbers("1"), {5.1, 4.9});
  }
  EXPECT_EQ(table_of("7,,a\n4,2,b\n5,3,c\n").lines.size(), 3U) << "A row with a gap is no title.";
}

TEST(CsvLayout, AFirstRowThatCouldBeEitherIsNotGuessed) {
  for (const char* text : {"land,2019,2020\na,5,9\n", "0,1,2\n5,3,9\n", "NA,7\n1,5\n",
                           "7,kind\n1,a\n2,a\n3,a\n4,a\n"}) {
    EXPECT_TRUE(csv_refused(text, "row 1 has numbers in it")) << text;
    EXPECT_EQ(table_of(text, {.header = CsvHeader::yes}).lines[0], 2U);
    EXPECT_EQ(table_of(text, {.header = CsvHeader::no}).lines[0], 1U);
  }
  EXPECT_EQ(table_of("0,1\n0,1\n", {.header = CsvHeader::yes}).lines.size(), 1U);
}

TEST(CsvLayout, OneColumnWithDecimalCommasIsNotTakenForTwo) {
  EXPECT_TRUE(csv_refused("y\n1,5\n2,5\n", "row 2 may be two cells"));
  EXPECT_SAME(table_of("y\n1,5\n2,5\n", {.separator = ';'}).numbers("y"), {1.5, 2.5});
}

TEST(CsvLayout, WhatIsNoTableIsRefusedWithItsRow) {
  EXPECT_TRUE(csv_refused("x,y\n1,2\n3,4\n5", "row 4 has 1 cell(s), but the table has 2"));
  EXPECT_TRUE(csv_refused("x,y\n1,2\n3,4,5\n6,7\n", "row 3 has 3 cell(s)"));
  EXPECT_TRUE(csv_refused("x,y\n1,5,2,5\n3,5,4,5\n", "row 1 has 2 cell(s)"));
  EXPECT_TRUE(csv_refused("x,y\na,1\nb,2\nTotal,3\n", "row 4 starts with 'Total'"));
  EXPECT_TRUE(csv_refused("x,y\n1,\"a\n", "line 2"));
  EXPECT_TRUE(csv_refused("x,y\n", "no rows"));
  EXPECT_TRUE(csv_refused(",,\n \n", "blank"));
  EXPECT_TRUE(csv_refused("", "empty"));
  EXPECT_TRUE(csv_refused("PK\x03\x04", ".xlsx"));
  EXPECT_THROW(table_of("x\n1\n", {.decimal = ';'}), ValueError);
  EXPECT_TRUE(csv_refused("# by me, today\n# a, b\ny\n", "no rows")) << "The last row is no title.";
}

TEST(CsvLayout, ColumnsAreFoundByName) {
  const Table table = table_of("Age,t,T,x,x\n1,2,3,4,5\n");
  EXPECT_SAME(table.numbers("age"), {1});
  EXPECT_SAME(table.numbers("T"), {3});
  EXPECT_TRUE(throws_with<FileError>("2 columns called 'x'", [&] { return table.column("x"); }));
  EXPECT_TRUE(throws_with<ValueError>("it has 'Age', 't'", [&] { return table.column("z"); }));
}

TEST(CsvNumbers, AreReadAsPeopleWriteThem) {
  const std::vector<std::pair<std::string, double>> cases = {{"+7", 7},
                                                             {"−0,125", -0.125},
                                                             {".5", 0.5},
                                                             {"5.", 5},
                                                             {"1.5E-3", 0.0015},
                                                             {"2,5e+2", 250},
                                                             {"1,234.5", 1234.5},
                                                             {"1.234,5", 1234.5},
                                                             {"1 234,5", 1234.5},
                                                             {"1\u202F234", 1234},
                                                             {"1'234.5", 1234.5},
                                                             {"1.234.567", 1234567},
                                                             {"1,23,456", 123456},
                                                             {"1234,567", 1234.567},
                                                             {"-$1,200.50", -1200.5},
                                                             {"$-3", -3},
                                                             {"3,50 €", 3.5},
                                                             {"(2.5)", -2.5},
                                                             {"12.5%", 0.125},
                                                             {"007", 7},
                                                             {"4.9-", -4.9}};
  for (const auto& [text, value] : cases) {
    EXPECT_EQ(table_of("x;y\n" + text + ";a\n").numbers("x").item(), value) << text;
  }
}

TEST(CsvNumbers, EveryDoubleComesBackExactly) {
  Generator random(seed());
  std::vector<double> values;
  std::string text = "x;y\n";
  for (int i = 0; i < 500; ++i) {
    values.push_back(std::ldexp(random.normal(), static_cast<int>(random.integer(-1000, 1000))));
    text += fmt::format("{};a\n", values.back());
  }
  EXPECT_EQ(table_of(text).numbers("x").to_vector(), values);
  std::replace(text.begin(), text.end(), '.', ',');
  EXPECT_EQ(table_of(text).numbers("x").to_vector(), values);
}

TEST(CsvNumbers, TheColumnSettlesItsDecimalMarkOrElseTheTableDoes) {
  EXPECT_SAME(table_of("x;y\n1,234;a\n2,5;b\n").numbers("x"), {1.234, 2.5});
  EXPECT_SAME(table_of("x;y\n1,234;a\n2.5;b\n").numbers("x"), {1234, 2.5});
  EXPECT_SAME(table_of("x;y\n1.234;0,5\n").numbers("x"), {1234});
  EXPECT_SAME(table_of("x,y\n1.234,a\n").numbers("x"), {1.234});
  EXPECT_SAME(table_of("x;y\n1.234;a\n", {.decimal = ','}).numbers("x"), {1234});
}

TEST(CsvNumbers, ADoubtfulCellIsRefusedWithItsRowAndColumn) {
  EXPECT_TRUE(csv_refused("x;y\n7;a\n1.234;b\n",
                          "row 3, column 'x' has '1.234'. That may be 1.234 or 1234"));
  EXPECT_TRUE(csv_refused("x,y\n\"1,234\",a\n", "That may be 1234 or 1.234"));
  EXPECT_TRUE(csv_refused("x;y\n1.5;a\n2,5;b\n", "row 3, column 'x' has '2,5'. But a cell above"));
  EXPECT_TRUE(csv_refused("x,y\n5%,a\n5,b\n", "row 3, column 'x' has '5'. Its unit"));
  EXPECT_TRUE(csv_refused("Title\n\nx,y\n1,a\n,b\n2,c\n", "row 5, column 'x' is empty"));
  EXPECT_TRUE(csv_refused("x,y\n1,a\n2,\n3,c\n", "row 3, column 'y' is empty"));
  for (const std::string cell : {"NA", "?", "nan", "inf", "-", "5 kg", "1.2.3", "12 34", "0x10",
                                 "1e", "--1", "1e999", "1e99", "1e99999999999"}) {
    EXPECT_TRUE(csv_refused("x;y\n1;a\n" + cell + ";b\n", "row 3, column 'x' has '" + cell + "'"));
  }
  EXPECT_TRUE(csv_refused("x,y\n2024-01-31,1\n", "row 2, column 'x'")) << "A date is no label.";
}

TEST(CsvDataset, LabelsAreNumberedInSortedOrder) {
  const Table table = table_of("text,number\npear,10\napple,2\npear,2.0\n");
  EXPECT_SAME(table.labels("text").numbers, {1, 0, 1});
  EXPECT_EQ(table.labels("text").names, (Texts{"apple", "pear"}));
  EXPECT_SAME(table.labels("number").numbers, {1, 0, 0});
  EXPECT_EQ(table.labels("number").names, (Texts{"2", "10"}));
  EXPECT_SAME(table_of("id\n9007199254740992\n9007199254740993\n").labels("id").numbers, {0, 1});
}

TEST(CsvDataset, ASlipOfTypingDoesNotMakeANewLabel) {
  for (const std::string slip :
       {"Red rosé", "red rosé.", "red  rosé", "ｒed rosé", "red rose\u0301"}) {
    EXPECT_TRUE(
        csv_refused("x,y\n1,red rosé\n2," + slip + "\n",
                    "row 3, column 'y' has '" + slip + "'. That is nearly the label in row 2"));
  }
  EXPECT_EQ(table_of("y\na\nA\nà\ná\nA-\nA+\n").labels("y").names.size(), 6U);
  EXPECT_TRUE(csv_refused("x,y\n1,voilà\n2,voila\u0300\n", "nearly the label"))
      << "The grave is the first of Unicode's accents.";
}

TEST(CsvDataset, AnInputOfLabelsBecomesAFeatureForEach) {
  const auto [data, features, classes] =
      to_dataset(table_of(",size,y,colour\n0,1.5,yes,red\n1,2,no,blue\n2,3,no,red\n"), "y");
  EXPECT_EQ(features, (Texts{"size", "colour=blue", "colour=red"})) << "Row names are no input.";
  EXPECT_SAME(data.inputs, {{1.5, 0, 1}, {2, 1, 0}, {3, 0, 1}});
  EXPECT_SAME(data.targets, {1, 0, 0});
  EXPECT_EQ(classes, (Texts{"no", "yes"}));
  EXPECT_EQ(data.inputs.dtype(), float32);
  EXPECT_EQ(data.targets.dtype(), int64);
}

TEST(CsvDataset, ColumnsCanBeIgnoredOrTakenAsLabels) {
  const TableExamples examples =
      to_dataset(table_of("note,age,y\nx,10-19,0.1\n,20-29,7\n"), "y",
                 {.ignore = {"note"}, .labels = {"age"}, .dtype = float64});
  EXPECT_SAME(examples.data.inputs, {{1, 0}, {0, 1}});
  EXPECT_SAME(examples.data.targets, {0.1, 7});
  EXPECT_TRUE(examples.classes.empty());
}

TEST(CsvDataset, WhatCannotBeLearnedFromIsRefused) {
  std::string people = "name,y\n";
  for (int i = 0; i < 101; ++i) people += fmt::format("p{},1\n", i);
  EXPECT_TRUE(csv_refused(people, "column 'name' has 101 different labels"));
  EXPECT_TRUE(csv_refused("y\n1\n", "no column to predict 'y' from"));
  EXPECT_THROW(to_dataset(table_of("x,y\n1,2\n"), "y", {.ignore = {"z"}}), ValueError);
  EXPECT_THROW(to_dataset(table_of("x,y\n1,2\n"), "y", {.dtype = int64}), DTypeError);
}

}  // namespace
