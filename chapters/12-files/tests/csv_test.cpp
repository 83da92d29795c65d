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
           "\xEF\xBB\xBFResults\r\n\r\nx;y\r\n1,5;é\r\n;\r\n\r\n-2;b\r\n\r\n",
           "Results\nx\ty\n1,5\té\n-2\tb\n",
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
  EXPECT_EQ(names_in(table_of("Year,2024\nx,y,z\n1,2,3\n")), (Texts{"x", "y", "z"}));
  EXPECT_EQ(names_in(table_of("Year,2024,\n,,\nx,y,z\n1,2,3\n")), (Texts{"x", "y", "z"}));
  EXPECT_TRUE(csv_refused("Year,2024,\nx,y,z\n1,2,3\n", "set skip to 1"));
}

TEST(CsvLayout, AnotherEncodingMustBeNamed) {
  const std::string text = "x;y\n1;\xCC\xEE\xF1\xEA\xE2\xE0\n";
  EXPECT_TRUE(csv_refused(text, "line 2 is not UTF-8"));
  EXPECT_EQ(table_of(text, {.encoding = "windows-1251"}).column("y").cells, Texts{"Москва"});
}

TEST(CsvLayout, WhatMayBeARowIsNotTakenForATitle) {
  for (const char* text : {"a,,x\nb,NA,y\nc,3,x\n", "a,,\nb,NA,y\nc,3,x\n"}) {
    EXPECT_EQ(table_of(text, {.header = CsvHeader::no}).column("1").cells, (Texts{"a", "b", "c"}));
  }
  const std::string tags = "tag\nred\nx;y\nu;v\n";
  EXPECT_TRUE(
      csv_refused(tags, "row 1 may be a title, or part of the table. Set the option skip to 2"));
  EXPECT_EQ(table_of(tags, {.separator = ','}).column("tag").cells, (Texts{"red", "x;y", "u;v"}));
  EXPECT_EQ(table_of(tags, {.skip = 2}).lines, std::vector<size_t>{4});
  EXPECT_TRUE(csv_refused("name\nLee, Zoë\nKim, Al\n", "row 1 may be a title"));
  EXPECT_TRUE(csv_refused("#ff0000,\n#00ff00,green\n#0000ff,blue\n", "row 1 may be a title"));
  EXPECT_EQ(names_in(table_of("x,\na,b\nc,d\n", {.skip = 0})), (Texts{"x", "2"}));
}

TEST(CsvLayout, ATableOfTextMayHaveATitleToo) {
  EXPECT_EQ(names_in(table_of("Survey\n\nx;y\na;b\n")), (Texts{"x", "y"}));
  EXPECT_EQ(names_in(table_of("Survey\nx;y\na;b\nc;b\nd;b\ne;b\n")), (Texts{"x", "y"}));
}

TEST(CsvLayout, AFirstRowOfTextThatComesAgainLosesNoRow) {
  const std::string text = "red,yes\nblue,no\nred,yes\n";
  EXPECT_TRUE(csv_refused(text, "row 1 has only cells that come again"));
  EXPECT_TRUE(csv_refused("red,yes\n3,no\nblue,no\nred,yes\n", "cells that come again"));
  EXPECT_EQ(table_of(text, {.header = CsvHeader::no}).lines.size(), 3U);
  EXPECT_EQ(table_of(text, {.header = CsvHeader::yes}).lines.size(), 2U);
}

TEST(CsvLayout, AnOptionSettlesWhetherTheLastRowIsATotal) {
  for (const std::string last : {"Grand total;4;6", "Total;1;1", "Summe;4,5;1.206", ";4,5;"}) {
    const std::string text = "k;x;y\na;1;2\nb;3;4\nc;0,5;1.200\n" + last;
    EXPECT_TRUE(
        csv_refused(text, "row 5 may hold the totals of the others. Set the option totals"));
    EXPECT_EQ(table_of(text, {.totals = true}).lines.size(), 3U);
    EXPECT_EQ(table_of(text, {.totals = false}).lines.size(), 4U);
  }
  EXPECT_EQ(table_of("k,x,y\na,1,1\nb,1,1\nc,1,1\nd,3,1\n").lines.size(), 4U);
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
  for (const char* title : {"", "Irises\n\n", "# Irises\n"}) {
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
  EXPECT_TRUE(csv_refused("y\n1,5\n2,5\n", "row 1 may be a title"));
  EXPECT_SAME(table_of("y\n1,5\n2,5\n", {.separator = ';'}).numbers("y"), {1.5, 2.5});
}

TEST(CsvLayout, WhatIsNoTableIsRefusedWithItsRow) {
  EXPECT_TRUE(csv_refused("x,y\n1,2\n3,4\n5", "row 4 has 1 cell(s), but the table has 2"));
  EXPECT_TRUE(csv_refused("x,y\n1,2\n3,4,5\n6,7\n", "row 3 has 3 cell(s)"));
  EXPECT_TRUE(csv_refused("x,y\n1,5,2,5\n3,5,4,5\n", "holds the separator needs quotes"));
  EXPECT_TRUE(csv_refused("x,y\n\n1,5,2,5\n3,5,4,5\n", "holds the separator needs quotes"));
  EXPECT_TRUE(csv_refused("x,y\n1,\"a\n", "line 2"));
  EXPECT_TRUE(csv_refused("x,y\n", "no rows"));
  EXPECT_TRUE(csv_refused(",,\n \n", "blank"));
  EXPECT_TRUE(csv_refused("", "empty"));
  EXPECT_TRUE(csv_refused("PK\x03\x04", ".xlsx"));
  EXPECT_THROW(table_of("x\n1\n", {.decimal = ';'}), ValueError);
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

TEST(CsvNumbers, TheColumnSettlesItsDecimalMarkOrElseThoseUsedWithItDo) {
  EXPECT_SAME(table_of("x;y\n1,234;a\n2,5;b\n").numbers("x"), {1.234, 2.5});
  EXPECT_SAME(table_of("x;y\n1,234;a\n2.5;b\n").numbers("x"), {1234, 2.5});
  EXPECT_SAME(to_dataset(table_of("y;x\n1.234;0,5\n"), "y").data.targets, {1234});
  EXPECT_SAME(table_of("x,y\n1.234,a\n").numbers("x"), {1.234});
  EXPECT_SAME(table_of("x;y\n1.234;a\n", {.decimal = ','}).numbers("x"), {1234});
}

TEST(CsvNumbers, AColumnThatIsNotUsedSettlesNothing) {
  const std::string guests = "Tag;Gäste;y\n01.03;1.200;1\n02.03;950;2\n";
  const auto inputs = [](const Table& t) {
    return to_dataset(t, "y", {.ignore = {"Tag"}}).data.inputs;
  };
  EXPECT_TRUE(throws_with<FileError>("1.2 or 1200", [&] { return inputs(table_of(guests)); }));
  EXPECT_TRUE(
      throws_with<FileError>("1.2 or 1200", [&] { return table_of(guests).numbers("Gäste"); }));
  EXPECT_TRUE(csv_refused(guests, "1.2 or 1200"));
  EXPECT_SAME(inputs(table_of(guests, {.decimal = ','})).flatten(), {1200, 950});
  EXPECT_SAME(inputs(table_of("Tag,x,y\n\"1,5\",1.250,a\n")).flatten(), {1.25});
}

TEST(CsvNumbers, TheOptionDecimalIsObeyed) {
  const Table table = table_of("x;y\n1.200;a\n2.5;b\n", {.decimal = ','});
  EXPECT_TRUE(throws_with<FileError>("'2.5'. But the column's decimal mark is ','",
                                     [&] { return table.numbers("x"); }));
}

TEST(CsvNumbers, ADoubtfulCellIsRefusedWithItsRowAndColumn) {
  EXPECT_TRUE(csv_refused("x;y\n7;a\n1.234;b\n",
                          "row 3, column 'x' has '1.234'. That may be 1.234 or 1234"));
  EXPECT_TRUE(csv_refused("x,y\n\"1,234\",a\n", "That may be 1234 or 1.234"));
  EXPECT_TRUE(csv_refused("x;y\n1.5;a\n2,5;b\n", "row 3, column 'x' has '2,5'. But the column"));
  EXPECT_TRUE(csv_refused("x,y\n5%,a\n5,b\n", "row 3, column 'x' has '5'. Its unit"));
  EXPECT_TRUE(csv_refused("Title\n\nx,y\n1,a\n,b\n2,c\n", "row 5, column 'x' is empty"));
  EXPECT_TRUE(csv_refused("x,y\n1,a\n2,\n3,c\n", "row 3, column 'y' is empty"));
  for (const std::string cell : {"NA", "?", "nan", "inf", "-", "5 kg", "1.2.3", "12 34", "0x10",
                                 "3-", "1e", "--1", "1e999", "1e99", "1e99999999999"}) {
    EXPECT_TRUE(csv_refused("x;y\n1;a\n" + cell + ";b\n", "row 3, column 'x' has '" + cell + "'"));
  }
  EXPECT_TRUE(csv_refused("x,y\n2024-01-31,1\n", "row 2, column 'x'")) << "A date is no label.";
}

TEST(CsvDataset, LabelsAreNumberedInSortedOrder) {
  const Table table = table_of("text,number\npear,10\napple,2\npear,2.0\n");
  EXPECT_SAME(table.labels("text").numbers, {1, 0, 1});
  EXPECT_EQ(table.labels("text").names, (Texts{"apple", "pear"}));
  EXPECT_SAME(table.labels("number").numbers, {2, 0, 1});
  EXPECT_EQ(table.labels("number").names, (Texts{"2", "2.0", "10"}));
  EXPECT_SAME(table_of("id\n9007199254740992\n9007199254740993\n").labels("id").numbers, {0, 1});
}

TEST(CsvDataset, ASlipOfTypingDoesNotMakeANewLabel) {
  for (const std::string slip : {"Red rosé", "red rosé.", "red  rosé", "ｒed rosé", "red rosÉ"}) {
    EXPECT_TRUE(
        csv_refused("x,y\n1,red rosé\n2," + slip + "\n",
                    "row 3, column 'y' has '" + slip + "'. That is nearly the label in row 2"));
  }
  EXPECT_EQ(to_dataset(table_of("x,y\n1,voilà\n2,voila\u0300\n3,voilá\n"), "y").classes,
            (Texts{"voilà", "voilá"}));
}

TEST(CsvDataset, AColumnNamedInLabelsIsTakenAsItIsSpelt) {
  for (const Texts& classes :
       std::vector<Texts>{{"3.1", "3.10"}, {"01234", "1234"}, {"AA", "Aa", "aa"}, {"EU", "NA"}}) {
    std::string text = "x,y\n";
    for (const std::string& label : classes) text += "1," + label + "\n";
    EXPECT_EQ(to_dataset(table_of(text), "y", {.labels = {"y"}}).classes, classes);
  }
}

TEST(CsvDataset, AmountsAndMissingAnswersDoNotBecomeLabels) {
  for (const std::string amount : {"R$ 1.200,00", "R$5", "CHF 12", "USD1.50", "<5", "₩900"}) {
    EXPECT_TRUE(csv_refused("x;y\n1;" + amount, "has '" + amount + "'. That is not a number"));
  }
  for (const std::string gap : {"NA", "n/a", "NaN", "?"}) {
    EXPECT_TRUE(csv_refused("x,y\n1,yes\n2," + gap, "has '" + gap + "'. That may be a missing"));
  }
  EXPECT_EQ(to_dataset(table_of("x,y\n1,A1\n2,Group 2\n3,>50K\n"), "y").classes.size(), 3U);
}

TEST(CsvDataset, ASecondTableCanTakeTheLabelsOfTheFirst) {
  const TableExamples first = to_dataset(
      table_of("id,a=b,coat,y\n7,1,r=x,cat\n8,2,tan,dog\n9,3,tan,fox\n"), "y", {.ignore = {"id"}});
  const Table second = table_of("y,coat,a=b\ndog,tan,4\nfox,tan,5\n");
  const auto [data, features, classes] = to_dataset(second, "y", {.like = first});
  EXPECT_EQ(features, (Texts{"a=b", "coat=r=x", "coat=tan"}));
  EXPECT_EQ(classes, (Texts{"cat", "dog", "fox"}));
  EXPECT_SAME(data.inputs, {{4, 0, 1}, {5, 0, 1}});
  EXPECT_SAME(data.targets, {1, 2});
  EXPECT_SAME(second.labels("y", first.classes).numbers, {1, 2});

  for (const char* text : {"y,coat,a=b\nelk,tan,4\n", "y,coat,a=b\ndog,grey,4\n"}) {
    EXPECT_TRUE(throws_with<FileError>(
        "none of the labels", [&] { return to_dataset(table_of(text), "y", {.like = first}); }));
  }
  EXPECT_THROW(to_dataset(table_of("y,a=b\ndog,4\n"), "y", {.like = first}), ValueError);
  EXPECT_THROW(to_dataset(second, "y", {.ignore = {"coat"}, .like = first}), ValueError);
  EXPECT_THROW(to_dataset(second, "y", {.labels = {"a=b"}, .like = first}), ValueError);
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
