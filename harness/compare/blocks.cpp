#include "compare/blocks.h"

#include "compare/steps/normalizer.h"

namespace assay {
namespace {

// Collects the blocks of one scope, line by line.
class BlockFinder {
 public:
  explicit BlockFinder(const Scope& scope) : is_open_(!scope.from) {
    if (scope.from) from_.emplace(*scope.from);
    if (scope.until) until_.emplace(*scope.until);
    if (is_open_) blocks_.emplace_back();
  }

  void add(std::string_view line, uint64_t position) {
    const bool closes = is_open_ && until_ && until_->matches(line);
    const bool opens = from_ && from_->matches(line);
    if (closes || opens) {
      blocks_.push_back({position, position + 1});
      if (closes) closed_ = blocks_.size();
      if (opens) blocks_.push_back({position + 1, position + 1});
      is_open_ = opens;
    } else if (is_open_) {
      blocks_.back().end = position + 1;
    }
  }

  // A scope whose `until` did not come covers nothing.
  std::vector<ScopeBlock> finish() {
    if (until_) blocks_.resize(closed_);
    return std::move(blocks_);
  }

 private:
  std::optional<Pattern> from_;
  std::optional<Pattern> until_;
  bool is_open_;
  std::vector<ScopeBlock> blocks_;
  size_t closed_ = 0;  // how many blocks there were when `until` last matched
};

}  // namespace

Calibration find_blocks(Input& input, const Reading& reading, const Policy& policy) {
  std::map<size_t, BlockFinder> finders;
  for (size_t i = 0; i < policy.fields.size() && input.format() == Format::kText; ++i) {
    const FieldBounds& entry = policy.fields[i];
    if (entry.scope != Scope() && applies_to_output(entry, reading))
      finders.emplace(i, entry.scope);
  }
  if (finders.empty()) return {};
  input.make_repeatable();
  uint64_t position = 0;
  Normalizer(reading.steps, reading.paths).for_each_block(*input.again(), [&](const Lines& lines) {
    for (LineCursor cursor(lines); !cursor.at_end(); ++position) {
      const std::string_view line = cursor.take_line();
      for (auto& [entry, finder] : finders) finder.add(line, position);
    }
    return true;
  });
  Calibration calibration;
  for (auto& [entry, finder] : finders) calibration.blocks[entry] = finder.finish();
  return calibration;
}

}  // namespace assay
