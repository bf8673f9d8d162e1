#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "image/samples.hpp"
#include "image/write.hpp"
#include "support/scratch_folder.hpp"
#include "table/delimited.hpp"

namespace thenar::test {
namespace {

using Cells = std::vector<std::string>;
using NumberedRows = std::vector<std::pair<std::size_t, Cells>>;

NumberedRows rows_of(std::string_view text, char separator = ',') {
  NumberedRows rows;
  const auto keep = [&](const TableRow& row) {
    rows.emplace_back(row.line, row.cells);
    return true;
  };
  EXPECT_EQ(for_each_row(text, separator, keep), 0) << text;
  return rows;
}

TEST(Delimited, CellsAreUnquotedAndTrimmed) {
  EXPECT_EQ(rows_of("\xEF\xBB\xBF a ,\"b,\"\"c\"\"\",,\" d\"\n"),
            (NumberedRows{{1, {"a", "b,\"c\"", "", "d"}}}));
  EXPECT_EQ(rows_of("\ta,b\t\tc", '\t'), (NumberedRows{{1, {"", "a,b", "", "c"}}}));
}

TEST(Delimited, LinesAreCountedThroughBlankRowsQuotedBreaksAndEveryEnding) {
  EXPECT_EQ(rows_of("a\r\n\r\n , ,\n\"b\n\nb\"\rc"), (NumberedRows{{1, {"a"}}, {4, {"b\n\nb"}}, {7, {"c"}}}));
  EXPECT_THAT(rows_of(""), testing::IsEmpty());
}

TEST(Delimited, TheVisitorCanStopAndAnOpenQuoteGivesItsLine) {
  int visits = 0;
  EXPECT_EQ(for_each_row("a\nb\n\"c", ',', [&](const TableRow&) { return ++visits < 2; }), 0);
  EXPECT_EQ(visits, 2);
  EXPECT_EQ(for_each_row("a\nb,\"c\nd\n", ',', [](const TableRow&) { return true; }), 2);
}

TEST(Delimited, ARowKeepsNoMoreCellsThanTheLimit) {
  EXPECT_EQ(rows_of("a" + std::string(2 * kMaxRowCells, ',')).at(0).second.size(), kMaxRowCells);
}

TEST(Delimited, AWrittenCellIsNeverAFormula) {
  EXPECT_EQ(csv_cell("plain text"), "plain text");
  EXPECT_EQ(csv_cell("a;\"b\""), "\"a;\"\"b\"\"\"");
  for (const std::string text : {"=1+1", "+1", "-1", "@SUM(A1)", "'a"}) EXPECT_EQ(csv_cell(text), "'" + text);
}

TEST(Delimited, AnyWrittenTextReadsBack) {
  constexpr std::string_view kAwkward = "a ,;\"\t\r\n'=";
  cv::RNG random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::string text(random(8), ' ');
    std::ranges::generate(text, [&] { return kAwkward[random(kAwkward.size())]; });
    text.insert(0, 1, '<').push_back('>');
    const std::string row = csv_cell(text).append(",").append(csv_cell(text));
    ASSERT_EQ(rows_of(row), (NumberedRows{{1, {text, text}}}));
  }
}

cv::Mat celsius_of(std::string_view table) { return decode(table).picture().temperatures(); }

TEST(TemperatureTable, EveryDialectGivesTheSameGrid) {
  const cv::Mat expected = pixels(3, {21.5F, 22.0F, 23.25F, -4.0F, 35.0F, 26.0F, 27.0F, 28.0F, 29.0F});
  for (const char* table : {
           "21.5,22,23.25\n-4,35,26\n27,28,29",
           "21.5, 22, 23.25,\r\n\r\n-4, 35, 26,\r\n27, 28, 29,\r\n,,,\r\n",
           "\357\273\27721,5;22;23,25\r-4;35;26\r27;28;29\r",
           "21,5\t22\t23,25\t\n−4\t>35\t+26\t\n27\t28\t29\t\n",
           "\"21,5\",22,\"23,25\"\n-4,35,26\n27,28,29\n",
           "2.15e+01  2.2e1 23.25\n  -4 35 26\n27 28 29\n",
           "21.5 °C;22 °C;23.25 °C\n-4\260C;35C;26\n27;28;29\n",
           "File:,C:\\Kelvin\\1.jpg\n\nEmissivity:,0.95\nFrame 1,21.5,22,23.25\n,-4,35,26\n,27,28,29",
           "sep=;\nBMS 2, 5\" lens\nx1;x2;x3\n21,5;22;23,25\n-4;35;26\n27;28;29\nMax;35\n",
           "BMS camera, left hand\n21.5,22,23.25\n-4,35,26\n27,28,29\n",
           "P1_left\n,,21.5,22,23.25\n,,-4,35,26\n,,27,28,29\n",
           ",0,1,2\n0,21.5,22,23.25\n1,-4,35,26\n2,27,28,29\n",
           "y/x,1,2,3\n1,21.5,22,23.25,1\n2,-4,35,26,2\n3,27,28,29,3\n,1,2,3\n",
           "Row 1,21.5,22,23.25\nRow 2,-4,35,26\nRow 3,27,28,29\n",
       }) {
    EXPECT_TRUE(same(celsius_of(table), expected)) << table;
  }
}

TEST(TemperatureTable, OtherUnitsAreConvertedIfStatedOrUnmistakable) {
  const cv::Mat room_and_skin = pixels(1, {20.0F, 35.0F});
  for (const char* table : {"68,95", "293.15,308.15", "29315,30815", "Ambient: 20 °C\n293.15;308.15"}) {
    EXPECT_TRUE(same(celsius_of(table), room_and_skin, 1e-4)) << table;
  }
  for (const char* table :
       {"Temperature [°F]\n32,50", "Unit:;F\n32;50", "Units = Temperature (F)\n32,50", "degF\n32,50",
        "Fahrenheit\n32,50", "Refl. temp.:,68.0 \260F\n32,50", "32 °F,50 °F"}) {
    EXPECT_TRUE(same(celsius_of(table), pixels(1, {0.0F, 10.0F}), 1e-4)) << table;
  }
  EXPECT_TRUE(same(celsius_of("Temperature in °C\n68,95"), pixels(1, {68.0F, 95.0F})));
}

// Found by libFuzzer.
TEST(TemperatureTable, KelvinAtOrBelowZeroIsAMissingPixel) {
  EXPECT_TRUE(same(celsius_of("-3 301"), pixels(1, {27.85F, 27.85F}), 1e-4));
  EXPECT_TRUE(same(celsius_of("Unit: K\n0,301"), pixels(1, {27.85F, 27.85F}), 1e-4));
}

TEST(TemperatureTable, RawCountsAreLevelsAndNotTemperatures) {
  const Image image = decode("8001,8120\n8302,8003\n");
  EXPECT_TRUE(image.picture().temperatures().empty());
  EXPECT_TRUE(same(image.picture().overview().pixels, pixels<std::uint16_t>(2, {8001, 8120, 8302, 8003})));
}

TEST(TemperatureTable, WhatIsRaggedOrAmbiguousIsNamedWithItsLine) {
  std::string list = "x,y,t\n";
  for (int i = 0; i < 20; ++i) list += "5,7,21.5\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Title\n21,22,23\n21,22,23\n21", "line 4: the row has 1 number, but that on line 2 has 3"},
      {"n/a,22,23\n21,22,23\n", "line 1 has 2 numbers after \"n/a\""},
      {"21,22,23\n21,22,23,24\n", "line 2: the row has 4"},
      {"21,22,23\n21,2x2,23\n", "line 2: \"2x2\" is not a number"},
      {"21,22,23\n21,,23\n", "line 2: an empty cell is not"},
      {"21.5;22\n21,5;22\n", "line 2: the numbers mix decimal points and commas"},
      {"21,5,21,7,22,1\n21,4,21,9,22,0\n", "line 1: commas seem both"},
      {"Frame 1,21,22\n,21,22\nFrame 2,21,22\n", "line 3: a label starts another frame"},
      {"21,22\nFrame 2\n21,22\n", "line 2: this line interrupts"},
      {"21,22\n21,\"22\n", "line 2: a quotation mark"},
      {"Unit: °C\nScale (°F)\n21,22\n", "line 2: the unit differs from that on line 1"},
      {"Unit: K\n21,22\n", "line 1: numbers around 22 cannot be"},
      {list, "line 2: this is a list"},
      {"NaN,NaN\n", "no pixel holds a reading"},
      {"\377\3762", "UTF-16"},
      {"PK\3\4", "workbook"}};
  for (const auto& [table, words] : cases) EXPECT_TRUE(is_refused(table, words)) << table;
}

TEST(TemperatureTable, ATableOverALimitIsRefused) {
  std::string table = "21,22\n";
  EXPECT_TRUE(is_refused(table + "21" + std::string(kMaxRowCells, ','), "line 2", ErrorCode::too_large));
  table.resize(kMaxTemperatureTableBytes + 1, '\n');
  EXPECT_TRUE(is_refused(table, "64 MiB", ErrorCode::too_large));
}

TEST(TemperatureTable, WhatIsWrittenReadsBack) {
  const ScratchFolder folder;
  write_temperatures(folder / "small.csv", pixels(2, {21.0F, -3.14159F, 36.6F, 100.0F}));
  EXPECT_EQ(folder.read("small.csv"), "21.000,-3.142\n36.600,100.000\n");
  cv::Mat1f celsius(24, 32);
  cv::RNG(1).fill(celsius, cv::RNG::UNIFORM, -10, 40);
  write_temperatures(folder / "noise.csv", celsius);
  EXPECT_TRUE(same(Image::read(folder / "noise.csv").picture().temperatures(), celsius, 0.00051));
}

}  // namespace
}  // namespace thenar::test
