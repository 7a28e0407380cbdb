#include "compare/field_list.h"

#include <algorithm>

namespace assay {
namespace {

constexpr size_t kMostListedFields = 50;
constexpr size_t kMostPlottedFields = 4;

}  // namespace

void FieldList::add(FieldFigures figures, Severity severity) {
  if (left_out_ > 0 && severity <= fields_[kMostListedFields - 1].first) {
    ++left_out_;
    return;
  }
  fields_.emplace_back(severity, std::move(figures));
  if (fields_.size() == 2 * kMostListedFields) keep_worst();
}

void FieldList::merge(const FieldList& other, const std::string& output) {
  for (auto [severity, figures] : other.fields_) {
    figures.output = output;
    if (figures.worst) figures.worst->output = output;
    add(std::move(figures), severity);
  }
  left_out_ += other.left_out_;
  keep_worst();
}

void FieldList::keep_worst() {
  std::ranges::stable_sort(fields_, [](auto& a, auto& b) { return a.first > b.first; });
  if (fields_.size() <= kMostListedFields) return;
  left_out_ += fields_.size() - kMostListedFields;
  fields_.resize(kMostListedFields);
}

void FieldList::show_in(Comparison& comparison) {
  keep_worst();
  if (std::ranges::all_of(fields_, [](auto& field) { return field.second.name.empty(); })) return;
  size_t plotted = 0;
  for (auto& [severity, figures] : fields_) {
    const bool has_plot = figures.profile.length > 1 && !figures.profile.empty();
    if (!has_plot || ++plotted > kMostPlottedFields) figures.profile = {};
    comparison.fields.push_back(std::move(figures));
  }
  comparison.fields_left_out = left_out_;
}

}  // namespace assay
