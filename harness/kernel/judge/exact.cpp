#include "kernel/judge/exact.h"

#include <cstring>
#include <numeric>
#include <utility>

namespace assay::kernel {
namespace {

template <class Work>
double sum_over(uint64_t count, const Work& term) {
  const std::vector<double> sums = in_pieces(count, [&](uint64_t first, uint64_t end) {
    double sum = 0;
    for (uint64_t i = first; i < end; ++i) sum += term(i);
    return sum;
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

void count_error(ErrorLevel& level, double error) {
  level.squares += error * error;
  level.worst = std::max(level.worst, std::abs(error));
  ++level.count;
}

}  // namespace

void ErrorLevel::add(const ErrorLevel& more) {
  squares += more.squares;
  count += more.count;
  worst = std::max(worst, more.worst);
}

void ErrorFloors::add(const ErrorFloors& more) {
  own.add(more.own);
  moved.add(more.moved);
  rounding.add(more.rounding);
}

ExactValues::ExactValues(TensorValues expected, std::string_view difference)
    : expected_(expected),
      correction_(difference.substr(0, 2 * expected.count())),
      swing_(correction_.view()) {}

bool ExactValues::add_move(std::string_view difference) {
  const bool is_first = !std::exchange(has_moved_, true);
  const double unsettled = sum_over(expected_.count(), [&](uint64_t i) {
    const double before = is_first ? 0 : swing_of(i);
    const double change = std::abs(load_bfloat16(&difference[2 * i]) - correction_of(i));
    const auto swing = static_cast<float>(std::isnan(change) ? INFINITY : std::max(before, change));
    store_as(static_cast<uint16_t>(std::bit_cast<uint32_t>(swing) >> 16), swing_.data() + 2 * i);
    return change > 2 * before;
  });
  return !is_float(expected_.dtype) && unsettled > 0;
}

double ExactValues::share_changed_in(std::string_view difference) const {
  const double changed = sum_over(expected_.count(), [&](uint64_t i) {
    return std::memcmp(&difference[2 * i], &correction_.view()[2 * i], 2) != 0;
  });
  return changed / std::max(static_cast<double>(expected_.count()), 1.0);
}

double ExactValues::uncertainty_of(uint64_t value) const {
  const double uncertainty = std::max(std::abs(correction_of(value)), swing_of(value));
  return std::isnan(uncertainty) ? INFINITY : uncertainty;
}

ErrorFloors ExactValues::settle(double typical) {
  constexpr double kOutlier = 32;
  // Rounding errors are spread evenly over a last place, whose worth is from half a unit to one.
  constexpr double kRoundingRms = 0.21;
  const Bound sizes = {.typical = typical};
  const uint64_t count = expected_.count();
  const bool is_exact_type = !is_float(expected_.dtype);
  const Precision precision = is_exact_type ? Precision{} : precision_of(expected_.dtype);
  const double uncertainties = sum_over(is_exact_type ? 0 : count, [&](uint64_t i) {
    const double uncertainty = uncertainty_of(i) / sizes.size_of(expected_[i]);
    return std::isfinite(uncertainty) ? uncertainty : 0;
  });
  settled_within_ = kOutlier * std::max(uncertainties / std::max(static_cast<double>(count), 1.0),
                                        precision.unit);

  const auto measure_piece = [&](uint64_t first, uint64_t end) {
    std::pair<ErrorFloors, uint64_t> piece;
    auto& [floors, unsettled] = piece;
    for (uint64_t i = first; i < end; ++i) {
      const double value = expected_[i];
      if (!std::isfinite(value)) continue;
      const double per_size = 1 / sizes.size_of(value);
      if (uncertainty_of(i) * per_size > settled_within_) {
        ++unsettled;
        continue;
      }
      count_error(floors.own, correction_of(i) * per_size);
      count_error(floors.moved, swing_of(i) * per_size);
      count_error(floors.rounding, kRoundingRms * precision.unit *
                                       std::max(std::abs(value), precision.least_normal) *
                                       per_size);
    }
    return piece;
  };
  ErrorFloors floors;
  uint64_t unsettled = 0;
  for (const auto& [more, more_unsettled] : in_pieces(count, measure_piece)) {
    floors.add(more);
    unsettled += more_unsettled;
  }
  floors.rounding.worst = precision.unit / 2;
  share_unsettled_ = static_cast<double>(unsettled) /
                     std::max(static_cast<double>(unsettled + floors.own.count), 1.0);
  return floors;
}

ExactComparison ExactValues::compare(std::string_view actual, const Bound& bound) const {
  const Dtype dtype = expected_.dtype;
  const TensorValues got = {dtype, actual};
  struct Piece : ExactComparison {
    double worst_share = -1;  // of what was allowed
  };
  const auto compare_piece = [&](uint64_t first, uint64_t end) {
    Piece piece;
    for (uint64_t i = first; i < end; ++i) {
      const double wanted = expected_[i];
      double share = 0;
      if (is_float(dtype)) {
        const double size = bound.size_of(wanted);
        const double error = std::abs(got[i] - wanted - correction_of(i)) / size;
        const double uncertainty = uncertainty_of(i) / size;
        if (!std::isfinite(got[i]) || !std::isfinite(wanted) || !std::isfinite(uncertainty))
          continue;
        const bool is_settled = uncertainty <= settled_within_;
        if (is_settled) count_error(piece.error, error);
        share =
            error / (is_settled ? bound.rel
                                : std::max(bound.rel, bound.uncertainty_multiple * uncertainty));
      } else if (std::memcmp(expected_.element_of(i), got.element_of(i), size_of(dtype)) != 0) {
        share = std::max(std::abs(got[i] - wanted), 1.0) /
                (bound.uncertainty_multiple * uncertainty_of(i));
      }
      piece.failing += share > 1;
      if (share <= piece.worst_share) continue;
      piece.worst_share = share;
      piece.worst_element = i / lanes_of(dtype);
    }
    return piece;
  };
  Piece whole;
  for (const Piece& piece : in_pieces(expected_.count(), compare_piece)) {
    whole.error.add(piece.error);
    whole.failing += piece.failing;
    if (piece.worst_share <= whole.worst_share) continue;
    whole.worst_share = piece.worst_share;
    whole.worst_element = piece.worst_element;
  }
  return {whole.error, whole.failing, whole.worst_element};
}

}  // namespace assay::kernel
