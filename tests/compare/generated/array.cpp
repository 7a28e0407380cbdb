// Arrays of floats: raw, in an npy file, and in Fortran records with counts and titles among them.
#include <algorithm>
#include <cstring>

#include "compare/generated/output.h"

namespace assay::generated {
namespace {

class ArrayWriter {
 public:
  explicit ArrayWriter(Dice& dice)
      : dice_(dice), out_(dice, Format::kNpy), width_(dice.one_in(2) ? 4 : 8) {}

  Output write() {
    const size_t kind = dice_.below(4);
    is_big_endian_ = kind > 0 && dice_.one_in(3);
    if (kind == 0) {
      out_.reading.format = width_ == 4 ? Format::kFloat32 : Format::kFloat64;
      add_floats(any_length(), whole_file_intent());
    } else if (kind == 1) {
      add_npy();
    } else {
      add_records();
    }
    return std::move(out_);
  }

 private:
  template <class Number>
  std::string bytes_of(Number number) const {
    std::string bytes(sizeof number, '\0');
    std::memcpy(bytes.data(), &number, sizeof number);
    if (is_big_endian_) std::ranges::reverse(bytes);
    return bytes;
  }

  std::string print(double value) const {
    return width_ == 4 ? bytes_of(static_cast<float>(value)) : bytes_of(value);
  }

  std::string print_count(int32_t count) const {
    return width_ == 4 ? bytes_of(count) : bytes_of(int64_t{count});
  }

  size_t any_length() { return 2 + dice_.below(dice_.one_in(10) ? 3000 : 30); }

  Intent whole_file_intent() {
    const Intent intent = out_.intent_for("*", {.any_sign = true, .hide = false});
    if (intent.has_entry) out_.policy.fields.back().name = "*";
    return intent;
  }

  // The first is the largest.
  void add_floats(size_t count, const Intent& intent) {
    for (size_t i = 0; i < count; ++i) {
      if (i > 1 && !intent.is_negated && dice_.one_in(12)) {
        out_.add(print(dice_.pick<double>({0, 9.96921e36, HUGE_VAL})));
      } else {
        out_.add(out_.value_of(i == 0 ? kFieldSize : out_.any_value(), intent),
                 [&](double value) { return print(value); });
      }
    }
  }

  void add_npy() {
    const size_t count = any_length();
    const std::string header =
        fmt::format("{{'descr': '{}f{}', 'fortran_order': False, 'shape': ({},), }}\n",
                    is_big_endian_ ? '>' : '<', width_, count);
    out_.add(std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(header.size()) + '\0' +
             header);
    add_floats(count, whole_file_intent());
  }

  void add_record(size_t bytes, const std::function<void()>& add_data) {
    const std::string marker = bytes_of(static_cast<int32_t>(bytes));
    out_.add(marker);
    add_data();
    out_.add(marker);
  }

  void add_count() {
    const auto count = dice_.pick<int32_t>({0, 1, 500, -1});
    out_.add_verdict(print_count(count), print_count(count < 0 ? count - 1 : count + 1));
  }

  void add_records() {
    out_.reading.format = Format::kFortran;
    out_.reading.dtype = width_ == 4 ? RecordType::kFloat32 : RecordType::kFloat64;
    for (size_t number = 1, records = 1 + dice_.below(4); number <= records; ++number) {
      const size_t kind = number == records ? 2 + dice_.below(3) : dice_.below(5);
      if (kind == 0) add_record(width_, [&] { add_count(); });
      if (kind == 1)
        add_record(16, [&] { out_.add_verdict("RUN 1 CONVERGED ", "RUN 2 CONVERGED "); });
      if (kind < 2) continue;
      const size_t count = any_length();
      const Intent intent = out_.intent_for(std::to_string(number),
                                            {.any_sign = kind == 2, .hide = number < records});
      add_record((count + (kind > 2)) * width_, [&] {
        if (kind == 3 && !intent.is_hidden) add_count();
        add_floats(count + (kind > 2 && intent.is_hidden), intent);
        if (kind == 4 && !intent.is_hidden) add_count();
      });
    }
  }

  Dice& dice_;
  Output out_;
  size_t width_;
  bool is_big_endian_ = false;
};

}  // namespace

Output make_array(Dice& dice) { return ArrayWriter(dice).write(); }

}  // namespace assay::generated
