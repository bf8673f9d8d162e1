#include "plot/plot.hpp"

#include <gmock/gmock.h>

#include <limits>

#include "plot/markup.hpp"
#include "plot/ruler.hpp"

namespace thenar::plot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> labels_of(const Axis& axis, double spacing, const std::vector<double>& values = {}) {
  std::vector<std::string> labels;
  for (const auto& tick : Ruler(axis, values).ticks(spacing)) labels.push_back(tick.label);
  return labels;
}

// On these axes, a point (x, y) lies at pixel (110 x, 300 - 100 y).
std::string drawn(const std::vector<Series>& series) {
  return to_svg({.x = {.low = 0, .high = 4}, .y = {.low = 0, .high = 3}, .series = series});
}

TEST(Plot, NormalDeviatesAgreeWithPrintedTables) {
  EXPECT_NEAR(normal_deviate(0.5), 0, 1e-9);
  EXPECT_NEAR(normal_deviate(0.975), 1.959964, 1e-6);
  EXPECT_NEAR(normal_deviate(1e-6), -4.753424, 1e-6);
}

TEST(Plot, EachScalePlacesItsOwnMiddleHalfWay) {
  EXPECT_DOUBLE_EQ(Ruler({"", Scale::linear, -2, 10}, {}).position(4), 0.5);
  EXPECT_DOUBLE_EQ(Ruler({"", Scale::log, 0.01, 100}, {}).position(1), 0.5);
  // Two, one and no standard deviations under the mean.
  EXPECT_NEAR(Ruler({"", Scale::normal_deviate, 0.02275, 0.5}, {}).position(0.15866), 0.5, 1e-4);
}

TEST(Plot, TicksAreRoundAndKeepTheirDistance) {
  EXPECT_THAT(labels_of({"", Scale::linear, -0.25, 0.7}, 0.2), ElementsAre("-0.2", "0", "0.2", "0.4", "0.6"));
  EXPECT_THAT(labels_of({"", Scale::log, 1e-6, 1}, 0.3), ElementsAre("1e-6", "0.0001", "0.01", "1"));
  EXPECT_THAT(labels_of({"", Scale::normal_deviate, 1e-4, 0.5, true}, 0.1),
              ElementsAre("0.01%", "0.1%", "1%", "10%", "50%"));
  EXPECT_THAT(labels_of({.categories = {"a", "b", "c"}}, 0.9), ElementsAre("a", "b", "c"));
}

TEST(Plot, AFittedRangeIgnoresWhatItsScaleCannotShow) {
  EXPECT_THAT(labels_of({"", Scale::log}, 0.3, {0, 10, 1000, -5}), ElementsAre("10", "100", "1000"));
}

TEST(Plot, ShapesPassThroughTheirPoints) {
  const std::vector<Point> points = {{1, 1}, {2, 2}};
  EXPECT_THAT(drawn({{"", points}}), HasSubstr("L110.0 200.0L220.0 100.0'"));
  EXPECT_THAT(drawn({{"", points, Shape::steps}}), HasSubstr("V200.0H220.0V100.0'"));
  EXPECT_THAT(drawn({{"", points, Shape::histogram}}), HasSubstr("'M110.0 300.0H110.0V200.0H220.0V300.0'"));
  const std::string bars = drawn({{"", {{1, 1}}, Shape::bars}, {"", {{1, 2}}, Shape::bars}});
  EXPECT_THAT(bars, HasSubstr("M66.0 300.0V200.0H110.0V300.0z"));
  EXPECT_THAT(bars, HasSubstr("M110.0 300.0V100.0H154.0V300.0z"));
}

TEST(Plot, MarkersOutsideTheFrameAreLeftOut) {
  const std::string svg = drawn({{"", {{4, 3}, {5, 1}}, Shape::points}});
  EXPECT_THAT(svg, HasSubstr("cx='440.0' cy='0.0'"));
  EXPECT_THAT(svg, Not(HasSubstr("cx='550.0'")));
}

TEST(Plot, AwkwardValuesGiveOnlyFiniteCoordinates) {
  using Limits = std::numeric_limits<double>;
  const std::vector<std::vector<Point>> cases = {{},
                                                 {{0, 0}},
                                                 {{1, 1}, {1, 1}},
                                                 {{Limits::lowest(), 1e-300}, {Limits::max(), 0.5}},
                                                 {{Limits::quiet_NaN(), Limits::infinity()}}};
  for (const Scale scale : {Scale::linear, Scale::log, Scale::normal_deviate}) {
    for (const auto& points : cases) {
      const std::string svg = to_svg({"", {"", scale}, {"", scale}, {{"", points, Shape::line, true}}});
      EXPECT_THAT(svg, Not(testing::AnyOf(HasSubstr("nan"), HasSubstr("inf"))));
    }
  }
}

TEST(Plot, NamesStayText) {
  EXPECT_EQ(escaped("<a b='c'>&\"é\x01\xE9!"), "&#60;a b=&#39;c&#39;&#62;&#38;&#34;é\uFFFD\uFFFD!");
  const std::string name = "<b>";
  const std::string svg = to_svg({name, {.label = name, .categories = {name}}, {name}, {{name, {{0, 1}}}}});
  EXPECT_THAT(svg, HasSubstr("&#60;b&#62;"));
  EXPECT_THAT(svg, Not(HasSubstr(name)));
}

}  // namespace
}  // namespace thenar::plot
