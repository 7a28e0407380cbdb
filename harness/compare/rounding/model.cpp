#include "compare/rounding/model.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

double spread_of(const Rounded& number) {
  return std::max({std::abs(number.up - number.nearest), std::abs(number.down - number.nearest),
                   std::abs(number.zero - number.nearest)});
}

}  // namespace

void RoundingModel::observe(const Rounded& number) {
  moved_ += spread_of(number) > 0 ? 1 : 0;
  if (!number.is_integer) largest_ = std::max(largest_, std::abs(number.nearest));
}

RoundingBound RoundingModel::bound_for(const Rounded& number, double /*difference*/) {
  const double r = number.nearest;
  if (number.is_integer)
    return {r - std::min({r, number.up, number.down, number.zero}),
            std::max({r, number.up, number.down, number.zero}) - r};
  const double spread = spread_of(number);
  const double uneven =
      std::max(0.0, std::abs((number.up - r) + (number.down - r)) / 2 - number.unit);
  const double bound = 2 * std::max(0.0, spread - number.unit) +
                       factor_ * std::max(uneven, 0x1p-53 * std::abs(r)) +
                       (spread > 0 ? number.unit : 0);
  return {bound, bound, bound > 0.01 * std::abs(r) && bound > 0.001 * largest_};
}

}  // namespace assay
