// Logs: prose, progress bars and tables, with all that programs print between the rows.
#include <algorithm>

#include "compare/generated/output.h"

namespace assay::generated {
namespace {

enum class Style { kRight, kLeft, kCentredTitles, kPipes, kTabs, kTwoBlanks, kOneBlank };

constexpr size_t kWidth = 20;

struct LogColumn {
  std::string title;
  Intent intent;
};

class LogWriter {
 public:
  explicit LogWriter(Dice& dice) : dice_(dice), out_(dice, Format::kText) {
    line_end_ = dice.one_in(6) ? "\r\n" : "\n";
    out_.reading.steps = {{StepKind::kDrop, R"(\d+% \[)"}, {StepKind::kMask, R"(took (\S+) s)"}};
    if (dice.one_in(2)) {
      residual_ = {.bounds = {.rel = dice.pick<double>({1e-6, 1e-2})}};
      out_.policy.fields.push_back({.match = R"(residual is (\S+))", .bounds = residual_.bounds});
    }
  }

  Output write() {
    for (size_t i = dice_.below(3); i > 0; --i) add_prose();
    for (size_t tables = 1 + dice_.below(3); tables > 0; --tables) {
      add_table(tables == 1);
      for (size_t i = dice_.below(3); i > 0; --i) add_prose();
    }
    return std::move(out_);
  }

 private:
  void add_line(const std::string& text) { out_.add(text + line_end_); }

  std::string print(double value) const { return fmt::format(fmt::runtime(format_), value); }

  void add_in_prose(const std::string& before, const Intent& intent, const std::string& after) {
    out_.add(before);
    out_.add(out_.value_of(out_.any_value(), intent),
             [](double value) { return fmt::format("{:.9f}", value); });
    add_line(after);
  }

  void add_prose() {
    switch (dice_.below(5)) {
      case 0:
        return add_line("");
      case 1:
        return add_in_prose("The largest force that is left is ", out_.general(), " eV/A.");
      case 2:
        return add_in_prose("After the last sweep the residual is ", residual_, "");
      case 3:
        out_.add("The phase took 0.52 s in all", "The phase took 11.07 s in all");
        return add_line("");
      default:
        out_.add(" 40% [#   ]\r100% [####]\r", "  5% [    ]\r 70% [### ]\r100% [####]\r");
        return add_in_prose("The volume of the cell is ", out_.general(), "");
    }
  }

  bool has_fixed_widths() const { return style_ <= Style::kPipes; }

  std::string as_cell(const std::string& text, bool is_first, bool is_title = false) const {
    switch (style_) {
      case Style::kCentredTitles:
        if (is_title) return fmt::format("  {:^{}}", text, kWidth - 2);
        [[fallthrough]];
      case Style::kRight:
        return fmt::format("{:>{}}", text, kWidth);
      case Style::kLeft:
        return fmt::format("{:<{}}", text, kWidth);
      case Style::kPipes:
        return fmt::format("{:>{}} |", text, kWidth);
      case Style::kTabs:
        return (is_first ? "" : "\t") + text;
      case Style::kTwoBlanks:
        return (is_first ? "" : "  ") + text;
      case Style::kOneBlank:
        break;
    }
    return (is_first ? "" : " ") + text;
  }

  void add_title_line(const std::function<std::string(const LogColumn&)>& text_of,
                      const std::string& first) {
    std::string line = as_cell(first, true, true);
    for (const LogColumn& column : columns_) line += as_cell(text_of(column), false, true);
    if (is_comment_ && line.starts_with("  ")) line[0] = '#';
    if (is_comment_ && !has_fixed_widths()) line.insert(0, "# ");
    add_line(line);
  }

  void add_titles() {
    add_title_line([](const LogColumn& column) { return column.title; },
                   has_labels_ ? "Species" : "Step");
  }

  // A row in doubt must agree both as it is and negated, so no such row may follow `any_sign`.
  void choose_columns(bool is_last) {
    columns_.clear();
    for (size_t i = 1 + dice_.below(4); i > 0; --i) {
      std::string title = dice_.take(titles_);
      const bool may_hold_blank = style_ == Style::kRight || style_ == Style::kTabs;
      if (may_hold_blank && dice_.one_in(4)) title = "Mean " + title;
      columns_.push_back({title, out_.intent_for(title, {.any_sign = is_last && !is_irregular_})});
    }
  }

  void add_table(bool is_last) {
    // Only aligned titles are sure to start a new table.
    style_ = static_cast<Style>(dice_.below(has_table_ ? 6 : 7));
    format_ = dice_.word({"{:.9f}", "{:.10e}", "{:#.11g}"});
    has_labels_ = dice_.one_in(4);
    is_comment_ = dice_.one_in(4);
    is_irregular_ = !dice_.one_in(4);
    freedom_ = Freedom::kFull;
    has_table_ = true;
    row_ = 0;
    choose_columns(is_last);
    add_titles();
    if (dice_.one_in(4)) add_title_line([](auto&) { return "(eV)"; }, "(-)");
    if (dice_.one_in(4)) add_line(std::string(40, '-'));
    if (dice_.one_in(8)) add_line("WARNING: the cutoff is short");
    if (is_irregular_ && dice_.one_in(6)) add_short_row();
    add_row();
    for (size_t rows = 1 + dice_.below(5); rows > 0; --rows) {
      has_blank_line_ = has_other_line_ = false;
      while (is_irregular_ && dice_.one_in(2)) add_irregularity();
      add_row();
    }
  }

  // The first whole row holds each field's largest value.
  void add_cells(size_t count, Freedom freedom, const std::string& label = "") {
    const bool is_first = count == columns_.size() && row_++ == 0;
    const std::string own = has_labels_ ? dice_.word({"H", "Fe", "CO2"}) : std::to_string(row_);
    out_.add(as_cell(label + own, true));
    for (size_t i = 0; i < count; ++i) {
      const double value = is_first ? kFieldSize : out_.any_value();
      out_.add(out_.value_of(value, columns_[i].intent, freedom),
               [&](double one) { return as_cell(print(one), false); });
    }
  }

  void add_row() {
    add_cells(columns_.size(), freedom_);
    add_line("");
  }

  void add_short_row() {
    if (columns_.size() < 2) return;
    add_cells(columns_.size() - 1, Freedom::kNone);
    add_line("");
  }

  void add_message() {
    std::string message = "Writing";
    const size_t words = 1 + dice_.below(6);
    for (size_t i = 1; i < words; ++i) message += dice_.word({" the", " restart", " file", " now"});
    add_line(message);
    // Such a line may be the titles of another table, unless the rows are set in columns.
    const size_t cells = (columns_.size() + 1) * (style_ == Style::kPipes ? 2 : 1);
    const bool is_set = style_ == Style::kRight || (style_ == Style::kLeft && cells > 2) ||
                        (style_ == Style::kPipes && row_ > 1);
    if (words == cells && !is_set) freedom_ = Freedom::kNone;
  }

  void add_irregularity() {
    const size_t kind = dice_.below(10);
    (kind == 0 ? has_blank_line_ : has_other_line_) = true;
    // Labels and numbers in a new paragraph may be results of their own.
    if (has_labels_ && has_blank_line_ && has_other_line_) freedom_ = Freedom::kNone;
    switch (kind) {
      case 0:
        return add_line("");
      case 1:
      case 2:
        return add_message();
      case 3:
        return add_line(dice_.word({"WARNING: dt reduced", "[info]  saved", "Checkpoint written.",
                                    "***  restart  ***", "-----------"}));
      case 4:
        return add_in_prose("Note that the time step has been cut to ", out_.general(), " now");
      case 5:
        return add_titles();
      case 6:
        return add_short_row();
      case 7:
        add_cells(columns_.size(), Freedom::kNone);
        return add_line(dice_.word({" *", "  <- not converged", " (the step was taken again)"}));
      case 8:
        add_cells(columns_.size() - 1, freedom_);
        return add_line(as_cell(dice_.word({"n/a", "-"}), false));
      default:
        if (has_labels_ && !has_fixed_widths() && style_ != Style::kTabs) return;
        if (!has_labels_) out_.add("Flushing the buffers... ");
        add_cells(columns_.size(), Freedom::kNone, has_labels_ ? "hot dense " : "");
        return add_line("");
    }
  }

  Dice& dice_;
  Output out_;
  std::string line_end_;
  Intent residual_ = out_.general();
  std::vector<std::string> titles_ = {"Energy", "Press",  "Temp", "CPU",  "Volume", "dE/dt",
                                      "Force",  "Charge", "v[1]", "Mass", "1/T",    "Δx"};
  bool has_table_ = false;

  // Of the present table.
  std::vector<LogColumn> columns_;
  Style style_ = Style::kRight;
  std::string format_;
  bool has_labels_ = false;
  bool is_comment_ = false;
  bool is_irregular_ = false;
  Freedom freedom_ = Freedom::kFull;
  size_t row_ = 0;
  bool has_blank_line_ = false;  // these two since the last row
  bool has_other_line_ = false;
};

}  // namespace

Output make_log(Dice& dice) { return LogWriter(dice).write(); }

}  // namespace assay::generated
