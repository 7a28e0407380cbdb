#include "audit/tolerance_probe.h"

#include <algorithm>
#include <cmath>

#include "compare/arrays/array_layout.h"
#include "compare/numbers/decimal.h"

namespace assay {

void ToleranceProbe::add_output(ByteSource& source, const Reading& reading) {
  if (policy_.kind != PolicyKind::kTolerance || reading.format == Format::kBytes) return;
  if (reading.format == Format::kText) {
    add_text(source, reading);
  } else {
    add_array(source, reading.format);
  }
}

void ToleranceProbe::add_text(ByteSource& source, const Reading& reading) {
  std::vector<Pattern> patterns;
  patterns.reserve(policy_.lines.size());
  for (const LineBounds& entry : policy_.lines) patterns.emplace_back(entry.match);
  Normalizer(reading.steps, reading.paths).for_each_block(source, [&](const Lines& lines) {
    for (LineCursor cursor(lines); !cursor.at_end() && !is_decided();) {
      const std::string_view line = cursor.take_line();
      size_t entry = 0;
      while (entry < patterns.size() && !patterns[entry].matches(line)) ++entry;
      const Bounds& bounds = entry < patterns.size() ? policy_.lines[entry].bounds : policy_.bounds;
      for (size_t at = 0;;) {
        const Token token = next_token(line, at);
        if (token.kind == Token::Kind::kEnd) break;
        tokens_ += at == line.size() || is_blank(line[at]);
        if (token.is_number()) add_number(token, bounds);
      }
    }
    return !is_decided();
  });
}

void ToleranceProbe::add_array(ByteSource& source, Format format) {
  const ArrayLayout layout = read_layout(source, format);
  std::string block(kBlockBytes / layout.width * layout.width, '\0');
  std::string storage;
  for (size_t size = block.size(); size == block.size() && !is_decided();) {
    size = source.read(block);
    for (size_t at = 0; at + layout.width <= size; at += layout.width, ++tokens_) {
      add_number(layout.element(block.data() + at, storage), policy_.bounds);
    }
  }
}

void ToleranceProbe::add_number(const Token& number, const Bounds& bounds) {
  if (number.kind == Token::Kind::kInteger && !policy_.integers) return;
  const double size = std::abs(number.value);
  if (size == 0 || !std::isfinite(size)) return;
  double allowed = bounds.abs + bounds.rel * size;
  if (policy_.last_digit && !number.text.empty() &&
      number.text.find_first_of("xX") == std::string_view::npos) {
    if (const auto place = finer_last_place(number.text, number.text)) {
      allowed = std::max(allowed, std::pow(10.0, static_cast<double>(*place)));
    }
  }
  if (allowed == 0) return;
  ++bounded_;
  // Bounds include their ends, as a person reads them.
  allowed *= 1 + 1e-12;
  zeros_pass_ = zeros_pass_ && size <= allowed;
  percent_passes_ = percent_passes_ && size / 100 <= allowed;
}

std::optional<std::string> ToleranceProbe::weakness() const {
  if (bounded_ == 0 || is_decided()) return std::nullopt;
  if (const auto& limit = policy_.max_differing) {
    const double most =
        limit->percent ? limit->amount * static_cast<double>(tokens_) / 100 : limit->amount;
    if (static_cast<double>(bounded_) > most) return std::nullopt;
  }
  return fmt::format("{} would pass in every number that it applies to ({})",
                     zeros_pass_ ? "zeros" : "an error of 1%", bounded_);
}

}  // namespace assay
