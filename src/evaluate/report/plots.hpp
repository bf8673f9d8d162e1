#pragma once

#include "evaluate/tally.hpp"

namespace thenar::report {

struct Curve {
  std::string name;
  TradeOff trade_off;
};

struct Figure {
  std::string file_name;
  std::string svg;
};

/// The plots that there are pairs enough for. `curves` has the method evaluated, and then each of
/// `evaluation.others`.
std::vector<Figure> draw_figures(const Evaluation& evaluation, const std::vector<Curve>& curves,
                                 const ScoreScale& scale);

}  // namespace thenar::report
