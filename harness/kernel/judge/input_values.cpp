#include "kernel/judge/input_values.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <tuple>
#include <vector>

#include "base/little_endian.h"
#include "base/parallel.h"

namespace assay::kernel {
namespace {

// Calls `work(first, end)` for pieces that are long enough to pay for starting a thread.
template <class Work>
void over_pieces(size_t count, size_t threads, const Work& work) {
  constexpr size_t kPiece = 1 << 18;
  parallel_for((count + kPiece - 1) / kPiece, threads,
               [&](size_t piece) { work(piece * kPiece, std::min(count, (piece + 1) * kPiece)); });
}

template <class ValueAt>
void fill_with(Dtype dtype, std::span<char> into, size_t threads, const ValueAt& value_at) {
  const size_t size = size_of(dtype);
  const size_t lanes = lanes_of(dtype);
  over_pieces(into.size() / size, threads, [&](size_t first, size_t end) {
    const ValueAt at = value_at;  // a copy, which no store through `data` can alias
    char* const data = into.data();
    if (dtype == Dtype::kFloat32) {
      for (size_t i = first; i < end; ++i) {
        store_as(static_cast<float>(at(i)), data + i * sizeof(float));
      }
      return;
    }
    for (size_t i = first; i < end; ++i) {
      for (size_t lane = 0; lane < lanes; ++lane) {
        store_element(dtype, at(i * lanes + lane), data + i * size, lane);
      }
    }
  });
}

// The sum of four uniform numbers: close to normal, with no logarithm whose rounding could differ
// between machines. One of them fills a double, so that a narrower type cannot hold the input.
double bell_shaped(uint64_t seed, uint64_t index) {
  constexpr uint64_t kMask = (1 << 21) - 1;
  const uint64_t bits = random_bits(seed, 2 * index);
  const auto three = static_cast<double>((bits & kMask) + (bits >> 21 & kMask) + (bits >> 43));
  return (three * 0x1p-21 - 2 + unit_fraction(random_bits(seed, 2 * index + 1))) *
         std::numbers::sqrt3;
}

// Computes each element from the seed and its index.
void draw_each(Dtype dtype, const std::optional<Range>& range, const Draw& draw,
               std::span<char> into, size_t threads) {
  if (is_float(dtype) && !range) {
    const double most = size_of(dtype) == 1 ? 2 : INFINITY;
    return fill_with(dtype, into, threads, [=](size_t i) {
      return draw.factor * std::clamp(bell_shaped(draw.seed, i), -most, most) + draw.shift;
    });
  }
  const Range whole = range_of(dtype);
  const Range bounds =
      range.value_or(Range{std::max(whole.least, -1024.0), std::min(whole.most, 1023.0)});
  fill_with(dtype, into, threads, [=](size_t i) {
    const double share = unit_fraction(random_bits(draw.seed, i));
    if (is_float(dtype))
      return draw.factor * std::lerp(bounds.least, bounds.most, share) + draw.shift;
    return std::min(bounds.least + std::floor(share * (bounds.most - bounds.least + 1)),
                    bounds.most);
  });
}

// Rounding a value to a narrow float takes ten times as long as picking one that is ready. So
// narrow floats are picked from a stock of 65,536 draws, which is as many values as such a type has
// at most.
template <class Element>
void pick_each(Dtype dtype, const std::optional<Range>& range, const Draw& draw,
               std::span<char> into, size_t threads) {
  using Kind = std::tuple<Dtype, double, double, double, double>;
  thread_local std::map<Kind, std::vector<Element>> stocks;
  const Range bounds = range.value_or(Range());
  std::vector<Element>& stock = stocks[{dtype, bounds.least, bounds.most, draw.factor, draw.shift}];
  if (stock.empty()) {
    stock.resize(1 << 16);
    draw_each(dtype, range, {0, draw.factor, draw.shift},
              {reinterpret_cast<char*>(stock.data()), stock.size() * sizeof(Element)}, 1);
  }
  const size_t count = into.size() / sizeof(Element);
  over_pieces((count + 3) / 4, threads, [&](size_t first, size_t end) {
    const Element* const ready = stock.data();
    char* const data = into.data();
    for (size_t four = first; four < end; ++four) {
      uint64_t bits = random_bits(draw.seed, four);
      for (size_t i = 4 * four; i < std::min(4 * four + 4, count); ++i, bits >>= 16) {
        store_as(ready[bits & 0xffff], data + i * sizeof(Element));
      }
    }
  });
}

}  // namespace

void fill_random(Dtype dtype, const std::optional<Range>& range, const Draw& draw,
                 std::span<char> into, size_t threads) {
  dtype = real_type_of(dtype);
  if (!is_float(dtype) || size_of(dtype) > 2) {
    draw_each(dtype, range, draw, into, threads);
  } else if (size_of(dtype) == 2) {
    pick_each<uint16_t>(dtype, range, draw, into, threads);
  } else {
    pick_each<uint8_t>(dtype, range, draw, into, threads);
  }
}

void change_last_bits(Dtype dtype, uint64_t seed, std::span<char> values) {
  dtype = real_type_of(dtype);
  for (size_t at = 0; at < values.size(); at += size_of(dtype)) {
    const double value = load_element(dtype, &values[at]);
    if (value != 0 && std::isfinite(value))
      values[at] = static_cast<char>(values[at] ^ (random_bits(seed, at) & 1));
  }
}

void fill_scaled(Dtype dtype, std::span<const char> from, double factor, std::span<char> into,
                 size_t threads) {
  fill_with(dtype, into, threads, [&](size_t i) {
    return factor * load_element(dtype, from.data() + i / lanes_of(dtype) * size_of(dtype),
                                 i % lanes_of(dtype));
  });
}

}  // namespace assay::kernel
