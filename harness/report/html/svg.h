// A drawing as wide as its container. Across, positions are fractions of that width; down, they are
// pixels. So it fits a phone without its text shrinking. Styles are classes of report.css.
#pragma once

#include <string>
#include <string_view>

namespace assay {

struct SvgPoint {
  double x = 0;
  double y = 0;
};

class Svg {
 public:
  // A screen reader reads `label` in place of the drawing, and skips a drawing without one.
  Svg(int height, std::string_view label);

  void line(SvgPoint from, SvgPoint to, std::string_view style);
  void bar(SvgPoint top_left, SvgPoint size, std::string_view style, std::string_view tip = "");
  void dot(SvgPoint centre, std::string_view style, std::string_view tip = "");
  void text(SvgPoint at, std::string_view style, std::string_view words);

  std::string finish() const { return markup_ + "</svg>"; }

 private:
  void close(std::string_view element, std::string_view tip);

  std::string markup_;
};

// Maps speedups onto 0..1, logarithmically, so that twice as fast is as far from 1 as half as fast.
class SpeedupScale {
 public:
  void include(double speedup);
  double low() const { return low_; }
  double high() const { return high_; }
  // A speedup beyond either end gives 0 or 1.
  double position(double speedup) const;

 private:
  double low_ = 0.98;
  double high_ = 1.02;
};

}  // namespace assay
