#include "compare/align.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "compare/numbers/token.h"

namespace assay {
namespace {

constexpr double kUnrelated = 2;  // the distance of two rows that cannot be partners
constexpr size_t kLongestShift = 64;
constexpr size_t kRowsToConfirm = 3;
constexpr size_t kMostBytesAhead = 16'000'000;

// The mean relative distance of two rows' tokens, from 0 to 1. It is kUnrelated if they have
// different numbers of tokens, or if over a third of the tokens are different words.
double row_distance(std::string_view a, std::string_view b) {
  if (a == b) return 0;
  double sum = 0;
  size_t tokens = 0;
  size_t other_words = 0;
  for (size_t in_a = 0, in_b = 0;; ++tokens) {
    const Token left = next_token(a, in_a);
    const Token right = next_token(b, in_b);
    if (left.kind == Token::Kind::kEnd || right.kind == Token::Kind::kEnd) {
      if (left.kind != right.kind || 3 * other_words > tokens) return kUnrelated;
      return tokens == 0 ? 0 : sum / static_cast<double>(tokens);
    }
    if (left.text == right.text) continue;
    const bool numbers = left.is_number() && right.is_number();
    other_words += !numbers;
    // Unequal integers count as fully apart: a step's number identifies a row better than a result.
    const bool counts = left.kind == Token::Kind::kInteger && right.kind == left.kind;
    const double size = std::max(std::abs(left.value), std::abs(right.value));
    const double apart = left.value == right.value ? 0 : std::abs(left.value - right.value) / size;
    sum += numbers && !counts && apart < 1 ? apart : 1;
  }
}

// The rows of one side that have been read ahead.
class RowQueue {
 public:
  explicit RowQueue(const std::function<bool(AlignedRow&)>& next) : next_(next) {}

  // Null past the end, or too far ahead.
  const AlignedRow* at(size_t ahead) {
    while (rows_.size() <= ahead && !ended_ && bytes_ < kMostBytesAhead) {
      AlignedRow row;
      ended_ = !next_(row);
      if (!ended_) bytes_ += size_of(rows_.emplace_back(std::move(row)));
    }
    return ahead < rows_.size() ? &rows_[ahead] : nullptr;
  }

  void pop() {
    bytes_ -= size_of(rows_.front());
    rows_.pop_front();
  }

 private:
  static size_t size_of(const AlignedRow& row) {
    return sizeof row + row.text.size() + row.raw.size();
  }

  const std::function<bool(AlignedRow&)>& next_;
  std::deque<AlignedRow> rows_;
  size_t bytes_ = 0;
  bool ended_ = false;
};

// Pairs rows by position, and searches for a shift only where a pair is much further apart than the
// recent pairs were.
class Aligner {
 public:
  explicit Aligner(const Alignment& job)
      : job_(job), expected_(job.next_expected), actual_(job.next_actual), surplus_(job.surplus) {}

  void run() {
    double usual = 0;
    while (expected_.at(0) && actual_.at(0)) {
      const double distance = row_distance(expected_.at(0)->text, actual_.at(0)->text);
      if (const int64_t shift = distance > 4 * usual && budget_ > 0 ? best_shift(distance) : 0) {
        surplus_ -= shift;
        for (int64_t i = 0; i < std::abs(shift); ++i)
          take(shift > 0 ? Take::kActual : Take::kExpected);
        continue;
      }
      budget_ += static_cast<int64_t>(expected_.at(0)->text.size());
      if (distance == kUnrelated) {
        take(Take::kExpected);
        take(Take::kActual);
      } else {
        usual += (std::min(distance, 1e-3) - usual) / 16;
        take(Take::kBoth);
      }
    }
    while (expected_.at(0)) take(Take::kExpected);
    while (actual_.at(0)) take(Take::kActual);
  }

 private:
  enum class Take { kExpected, kActual, kBoth };

  // Hands the next row of one side, or of both as a pair, to the visitor.
  void take(Take sides) {
    const bool expected = sides != Take::kActual;
    const bool actual = sides != Take::kExpected;
    job_.visit(expected ? expected_.at(0) : nullptr, actual ? actual_.at(0) : nullptr);
    if (expected) expected_.pop();
    if (actual) actual_.pop();
  }

  // How badly the next few rows pair up, starting so many rows ahead on each side.
  double cost_from(size_t in_expected, size_t in_actual) {
    double cost = 0;
    for (size_t i = 0; i < kRowsToConfirm; ++i) {
      const AlignedRow* left = expected_.at(in_expected + i);
      const AlignedRow* right = actual_.at(in_actual + i);
      if (!left || !right) return cost + (left || right ? kUnrelated : 0);
      budget_ -= static_cast<int64_t>(left->text.size() + 16);
      // The first pair counts most: another row may have been inserted soon after.
      cost += row_distance(left->text, right->text) / (i == 0 ? 1 : 4);
    }
    return cost;
  }

  // How many rows were inserted here or, if negative, lost. Zero if these two merely differ.
  int64_t best_shift(double distance) {
    const double unshifted = cost_from(1, 1);
    int64_t best = 0;
    double to_beat = unshifted / 2;
    const auto consider = [&](int64_t shift) {
      const auto in_expected = static_cast<size_t>(std::max<int64_t>(-shift, 0));
      const auto in_actual = static_cast<size_t>(std::max<int64_t>(shift, 0));
      if (shift == 0 || !expected_.at(in_expected) || !actual_.at(in_actual)) return;
      const AlignedRow& left = *expected_.at(in_expected);
      const double first = row_distance(left.text, actual_.at(in_actual)->text);
      budget_ -= static_cast<int64_t>(left.text.size() + 16);
      if (first >= distance / 2) return;
      const double cost = cost_from(in_expected, in_actual);
      // Among rows that are all alike, only the count can tell an inserted row from a changed one.
      const bool explains = best == 0 && distance == kUnrelated && shift * surplus_ > 0 &&
                            std::abs(shift) <= std::abs(surplus_) && cost <= unshifted;
      if (cost >= to_beat && !explains) return;
      best = shift;
      to_beat = cost / 2;
    };
    const int64_t direction = surplus_ < 0 ? -1 : 1;
    for (int64_t size = 1; size <= int64_t{kLongestShift} && !(best != 0 && to_beat == 0); ++size) {
      consider(direction * size);
      consider(-direction * size);
    }
    consider(surplus_);
    return best;
  }

  const Alignment& job_;
  RowQueue expected_;
  RowQueue actual_;
  int64_t surplus_;
  int64_t budget_ = 20'000'000;  // bytes that may still be looked at, so that the time stays linear
};

}  // namespace

void align(const Alignment& alignment) { Aligner(alignment).run(); }

}  // namespace assay
