// Colour for a terminal. Nothing depends on it alone.
#pragma once

#include <string>
#include <string_view>

namespace assay {

class Palette {
 public:
  explicit Palette(bool enabled = false) : enabled_(enabled) {}

  bool enabled() const { return enabled_; }
  std::string good(std::string_view text) const { return paint("32", "39", text); }
  std::string bad(std::string_view text) const { return paint("31", "39", text); }
  std::string caution(std::string_view text) const { return paint("33", "39", text); }
  std::string faint(std::string_view text) const { return paint("2", "22", text); }
  std::string strong(std::string_view text) const { return paint("1", "22", text); }
  std::string marked(std::string_view text) const { return paint("7", "27", text); }

 private:
  std::string paint(std::string_view on, std::string_view off, std::string_view text) const;

  bool enabled_;
};

}  // namespace assay
