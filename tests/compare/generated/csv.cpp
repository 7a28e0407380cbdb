// CSV, as programs and spreadsheets save it.
#include "compare/generated/output.h"

namespace assay::generated {
namespace {

class CsvWriter {
 public:
  explicit CsvWriter(Dice& dice)
      : dice_(dice),
        out_(dice, Format::kCsv),
        separator_(dice.word({",", ",", ";", "\t", ", "})),
        line_end_(dice.word({"\n", "\n", "\r\n", "\r"})),
        quote_(dice.one_in(5) ? "\"" : ""),
        has_decimal_comma_((separator_[0] != ',' || !quote_.empty()) && dice.one_in(2)),
        has_last_separator_(dice.one_in(8)) {}

  Output write() {
    std::vector<std::string> names = {"energy", "press", "T (K)", "cpu", "best cost", "x[0]"};
    has_header_ = !dice_.one_in(6);
    for (size_t i = 1 + dice_.below(4); i > 0; --i) {
      titles_.push_back(has_header_ ? dice_.take(names) : std::to_string(titles_.size() + 2));
      intents_.push_back(out_.intent_for(titles_.back(), {.any_sign = true}));
    }
    for (size_t i = dice_.below(4); i > 0; --i) add_above();
    if (has_header_) add_header();
    for (size_t row = 0, rows = 2 + dice_.below(5); row < rows; ++row) {
      add_row(row);
      if (dice_.one_in(8)) out_.add(line_end_);
      if (dice_.one_in(8)) out_.add_verdict(padding() + line_end_, "");
    }
    return std::move(out_);
  }

 private:
  std::string padding() const {
    std::string separators;
    for (size_t i = 0; i < titles_.size() + has_last_separator_; ++i) separators += separator_;
    return separators;
  }

  std::string print(double value) const {
    const std::string text = fmt::format("{:.10e}", value);
    return quote_ + (has_decimal_comma_ ? replace_all(text, ".", ",") : text) + quote_;
  }

  void end_row() { out_.add((has_last_separator_ ? separator_ : "") + line_end_); }

  void add_above() {
    switch (dice_.below(has_header_ ? 6 : 2)) {
      case 0:
        out_.add_verdict("# the solver finished normally", "# the solver did not converge");
        return out_.add(line_end_);
      case 1:
        out_.add("# the volume is ");
        out_.add(out_.value_of(out_.any_value(), out_.general(), above_),
                 [](double value) { return fmt::format("{:.9f}", value); });
        return out_.add(line_end_);
      case 2:
        out_.add_verdict("checksum E98A3EC8", "checksum F98A3EC8");
        return out_.add(padding() + line_end_);
      case 3:
        out_.add("sample" + separator_ + "class" + line_end_ + "A" + separator_);
        out_.add_verdict("benign", "malignant");
        return out_.add(line_end_ + line_end_);
      case 4:
        if (above_ == Freedom::kFull || intents_[0].is_hidden || intents_[0].is_negated) return;
        out_.add("run" + separator_ + titles_[0] + line_end_ + "1" + separator_);
        out_.add(out_.value_of(out_.any_value(), intents_[0], Freedom::kNone),
                 [&](double value) { return print(value); });
        return out_.add(line_end_ + line_end_);
      default:
        return out_.add(line_end_);
    }
  }

  void add_header() {
    out_.add(quote_ + "step" + quote_);
    for (const std::string& title : titles_) out_.add(separator_ + quote_ + title + quote_);
    end_row();
    if (!dice_.one_in(6)) return;
    out_.add("-");
    for (size_t i = 0; i < titles_.size(); ++i) out_.add(separator_ + "eV");
    end_row();
  }

  // The first row holds each field's largest value.
  void add_row(size_t row) {
    out_.add(std::to_string(row));
    for (const Intent& intent : intents_) {
      out_.add(separator_);
      if (row > 0 && dice_.one_in(10)) {
        out_.add(dice_.word({"", "NA", "nan"}));
      } else if (row > 0 && !intent.is_negated && dice_.one_in(10)) {
        out_.add(print(dice_.pick<double>({1e30, -1e30, 1.7e308})));
      } else {
        out_.add(out_.value_of(row == 0 ? kFieldSize : out_.any_value(), intent),
                 [&](double value) { return print(value); });
      }
    }
    end_row();
  }

  Dice& dice_;
  Output out_;
  std::string separator_;
  std::string line_end_;
  std::string quote_;
  bool has_decimal_comma_;
  bool has_last_separator_;
  bool has_header_ = true;
  Freedom above_ = dice_.one_in(2) ? Freedom::kFull : Freedom::kNone;  // none beside another table
  std::vector<std::string> titles_;
  std::vector<Intent> intents_;
};

}  // namespace

Output make_csv(Dice& dice) { return CsvWriter(dice).write(); }

}  // namespace assay::generated
