#include "report/html/svg.h"

#include <algorithm>
#include <cmath>

#include "report/html/markup.h"

namespace assay {

Svg::Svg(int height, std::string_view label)
    : markup_(fmt::format(R"(<svg width="100%" height="{}" {}>)", height,
                          label.empty()
                              ? R"(aria-hidden="true")"
                              : fmt::format(R"(role="img" aria-label="{}")", html_text(label)))) {}

void Svg::line(SvgPoint from, SvgPoint to, std::string_view style) {
  markup_ += fmt::format(R"(<line class="{}" x1="{:.1f}%" y1="{:.0f}" x2="{:.1f}%" y2="{:.0f}"/>)",
                         style, from.x * 100, from.y, to.x * 100, to.y);
}

void Svg::bar(SvgPoint top_left, SvgPoint size, std::string_view style, std::string_view tip) {
  markup_ +=
      fmt::format(R"(<rect class="{}" x="{:.2f}%" y="{:.1f}" width="{:.2f}%" height="{:.1f}")",
                  style, top_left.x * 100, top_left.y, size.x * 100, size.y);
  close("rect", tip);
}

void Svg::dot(SvgPoint centre, std::string_view style, std::string_view tip) {
  markup_ += fmt::format(R"(<circle class="{}" cx="{:.1f}%" cy="{:.0f}" r="4")", style,
                         centre.x * 100, centre.y);
  close("circle", tip);
}

void Svg::text(SvgPoint at, std::string_view style, std::string_view words) {
  markup_ += fmt::format(R"(<text class="{}" x="{:.1f}%" y="{:.0f}">{}</text>)", style, at.x * 100,
                         at.y, html_text(words));
}

void Svg::close(std::string_view element, std::string_view tip) {
  markup_ += tip.empty() ? "/>" : fmt::format("><title>{}</title></{}>", html_text(tip), element);
}

void SpeedupScale::include(double speedup) {
  // One interval without an end must not flatten all the others.
  constexpr double kWidest = 1000;
  low_ = std::max(std::min(low_, speedup), 1 / kWidest);
  high_ = std::min(std::max(high_, speedup), kWidest);
}

double SpeedupScale::position(double speedup) const {
  return std::log(std::clamp(speedup, low_, high_) / low_) / std::log(high_ / low_);
}

}  // namespace assay
