#include "kernel/judge/elements.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "base/little_endian.h"
#include "base/parallel.h"
#include "os/host.h"

namespace assay::kernel {
namespace {

// JSON has no infinity, and an error between two finite numbers can overflow.
double capped(double error) { return std::min(error, std::numeric_limits<double>::max()); }

bool within_tolerance(double error, double expected, const TensorTolerance& tolerance) {
  return std::isfinite(error) && error <= tolerance.abs + tolerance.rel * std::abs(expected);
}

bool within_share(uint64_t failing, uint64_t compared, const TensorTolerance& tolerance) {
  constexpr double kRounding = 1e-9;
  const double allowed = (1 - tolerance.matched) * static_cast<double>(compared) + kRounding;
  return static_cast<double>(failing) <= allowed;
}

// The results of `work(first, end)` for consecutive pieces of `count` elements, on all cores.
template <class Work>
auto in_pieces(uint64_t count, const Work& work) {
  constexpr uint64_t kPiece = 1 << 19;  // long enough to pay for starting a thread
  std::vector<decltype(work(0, 0))> results((count + kPiece - 1) / kPiece);
  parallel_for(results.size(), core_count(), [&](size_t piece) {
    results[piece] = work(piece * kPiece, std::min(count, (piece + 1) * kPiece));
  });
  return results;
}

const std::vector<float>& values_by_code(Dtype dtype) {
  const auto list = [](Dtype listed) {
    std::vector<float> values;
    for (uint32_t code = 0; code <= UINT16_MAX; ++code) {
      values.push_back(static_cast<float>(load_element(listed, reinterpret_cast<char*>(&code))));
    }
    return values;
  };
  static const std::vector<float> kFloat16 = list(Dtype::kFloat16);
  static const std::vector<float> kBfloat16 = list(Dtype::kBfloat16);
  return dtype == Dtype::kFloat16 ? kFloat16 : kBfloat16;
}

// Calls `work` with a quick load_element(data, index) for the common floats. For other types it
// does nothing.
template <class Work>
void with_quick_load(Dtype dtype, const Work& work) {
  if (dtype == Dtype::kFloat32) {
    work([](const char* data, uint64_t index) {
      return double{load_as<float>(data + index * sizeof(float))};
    });
  } else if (dtype == Dtype::kFloat16 || dtype == Dtype::kBfloat16) {
    work([values = values_by_code(dtype).data()](const char* data, uint64_t index) {
      return double{values[load_as<uint16_t>(data + index * sizeof(uint16_t))]};
    });
  }
}

// A wrong value of one byte may happen to be the poison, but hardly beside another.
bool looks_unwritten(Dtype dtype, std::string_view actual, uint64_t at, uint8_t poison) {
  if (has_nan(dtype) || !is_poison(dtype, &actual[at], poison)) return false;
  return size_of(dtype) > 1 || dtype == Dtype::kBool ||
         (at > 0 && is_poison(dtype, &actual[at - 1], poison));
}

// Returns whether they agree.
bool compare_values(Dtype dtype, const char* wanted_at, const char* got_at, size_t lane,
                    const TensorTolerance& tolerance, Correctness& figures) {
  const double wanted = load_element(dtype, wanted_at, lane);
  const double got = load_element(dtype, got_at, lane);
  if (!std::isfinite(wanted) || !std::isfinite(got)) {
    ++figures.non_finite;
    if (wanted == got) return true;
    if (std::isnan(wanted) && std::isnan(got) && !is_poison(dtype, got_at, kFloatPoison))
      return true;
    figures.gave_infinity |= std::isinf(got);
    figures.gave_nan |= std::isnan(got);
    return false;
  }
  // Two 64-bit integers can round to one double.
  if (is_float(dtype) ? wanted == got : std::memcmp(wanted_at, got_at, size_of(dtype)) == 0) {
    return true;
  }
  const double error = std::max(std::abs(got - wanted), is_float(dtype) ? 0.0 : 1.0);
  figures.max_abs = std::max(figures.max_abs, capped(error));
  if (wanted != 0) figures.max_rel = std::max(figures.max_rel, capped(error / std::abs(wanted)));
  return is_float(dtype) && within_tolerance(error, wanted, tolerance);
}

}  // namespace

bool is_poison(Dtype dtype, const char* element, uint8_t poison) {
  return std::all_of(element, element + size_of(dtype),
                     [poison](char byte) { return static_cast<uint8_t>(byte) == poison; });
}

bool ElementComparison::agrees(const TensorTolerance& tolerance) const {
  return !first_fatal && within_share(figures.failing, figures.compared, tolerance);
}

ElementComparison compare_elements(Dtype dtype, std::string_view expected, std::string_view actual,
                                   const TensorTolerance& tolerance, uint8_t poison) {
  const size_t size = size_of(dtype);
  const auto compare_piece = [&](uint64_t first, uint64_t end) {
    ElementComparison piece = {{.compared = (end - first) * lanes_of(dtype)}};
    // Up to the first pair that is not finite or does not agree.
    with_quick_load(dtype, [&](const auto load) {
      double max_abs = 0;
      double max_rel = 0;
      uint64_t i = first;
      for (; i < end; ++i) {
        const double wanted = load(expected.data(), i);
        const double error = std::abs(load(actual.data(), i) - wanted);
        if (!within_tolerance(error, wanted, tolerance)) break;
        max_abs = std::max(max_abs, error);
        if (error > max_rel * std::abs(wanted) && wanted != 0) max_rel = error / std::abs(wanted);
      }
      first = i;
      piece.figures.max_abs = max_abs;
      piece.figures.max_rel = max_rel;
    });
    for (uint64_t i = first; i < end; ++i) {
      for (size_t lane = 0; lane < lanes_of(dtype); ++lane) {
        const char* const got_at = &actual[i * size];
        if (compare_values(dtype, &expected[i * size], got_at, lane, tolerance, piece.figures))
          continue;
        if (piece.figures.failing++ == 0) piece.first_failing = i;
        if (!piece.first_fatal && (!std::isfinite(load_element(dtype, got_at, lane)) ||
                                   looks_unwritten(dtype, actual, i * size, poison))) {
          piece.first_fatal = i;
        }
      }
    }
    return piece;
  };
  ElementComparison whole;
  for (const ElementComparison& piece : in_pieces(expected.size() / size, compare_piece)) {
    accumulate(whole.figures, piece.figures);
    if (!whole.first_failing) whole.first_failing = piece.first_failing;
    if (!whole.first_fatal) whole.first_fatal = piece.first_fatal;
  }
  return whole;
}

void accumulate(Correctness& total, const Correctness& more) {
  total.max_abs = std::max(total.max_abs, more.max_abs);
  total.max_rel = std::max(total.max_rel, more.max_rel);
  total.compared += more.compared;
  total.failing += more.failing;
  total.non_finite += more.non_finite;
  total.gave_infinity |= more.gave_infinity;
  total.gave_nan |= more.gave_nan;
}

ElementSummary survey_elements(Dtype dtype, std::string_view expected,
                               const TensorTolerance& tolerance) {
  struct Piece {
    ElementSummary summary;
    uint64_t beyond_zero = 0;
  };
  const size_t size = size_of(dtype);
  const auto survey_piece = [&](uint64_t first, uint64_t end) {
    Piece piece;
    ElementSummary& survey = piece.summary;
    // Up to the first value that is not finite.
    with_quick_load(dtype, [&](const auto load) {
      double largest = 0;
      uint64_t beyond_zero = 0;
      uint64_t i = first;
      for (; i < end && std::isfinite(load(expected.data(), i)); ++i) {
        const double magnitude = std::abs(load(expected.data(), i));
        largest = std::max(largest, magnitude);
        beyond_zero += magnitude > tolerance.abs + tolerance.rel * magnitude;
      }
      piece = {{largest, i > first}, beyond_zero};
      first = i;
    });
    for (uint64_t i = first; i < end; ++i) {
      for (size_t lane = 0; lane < lanes_of(dtype); ++lane) {
        const double value = load_element(dtype, &expected[i * size], lane);
        if (std::isnan(value) && !survey.first_unwritten &&
            is_poison(dtype, &expected[i * size], kFloatPoison)) {
          survey.first_unwritten = i;
        }
        // Infinities are often a mask, which is easy to reproduce: the rest must count by itself.
        if (!std::isfinite(value)) continue;
        survey.any_finite = true;
        survey.largest = std::max(survey.largest, std::abs(value));
        piece.beyond_zero +=
            is_float(dtype) ? !within_tolerance(std::abs(value), value, tolerance) : value != 0;
      }
    }
    return piece;
  };
  ElementSummary whole;
  uint64_t beyond_zero = 0;
  for (const Piece& piece : in_pieces(expected.size() / size, survey_piece)) {
    whole.largest = std::max(whole.largest, piece.summary.largest);
    whole.any_finite |= piece.summary.any_finite;
    if (!whole.first_unwritten) whole.first_unwritten = piece.summary.first_unwritten;
    beyond_zero += piece.beyond_zero;
  }
  whole.zeros_agree =
      within_share(beyond_zero, expected.size() / size * lanes_of(dtype), tolerance);
  return whole;
}

bool suggests_lower_precision(Dtype dtype, double max_abs, double largest) {
  // A fifth of the rounding error of the next narrower type: float16 or tf32, and float32.
  if (dtype == Dtype::kFloat32) return largest > 0 && max_abs > 1e-4 * largest;
  if (dtype == Dtype::kFloat64) return largest > 0 && max_abs > 1e-8 * largest;
  return false;
}

}  // namespace assay::kernel
