// This folder applies a rule's `normalize` steps to a log, and finds the log's tables. Start here;
// step_filter.h has the steps, lines.h the blocks that they work on, and tables.h the tables.
//
// A Normalizer turns the raw bytes of one output into normalized lines, a block at a time. It can
// be copied in mid-stream, which is how two sides share the work of a start that they have in
// common.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/byte_source.h"
#include "base/encoding.h"
#include "compare/steps/step_filter.h"
#include "model/output.h"

namespace assay {

inline constexpr size_t kLineLimit = 256'000'000;
inline constexpr size_t kBlockBytes = 256 * 1024;

class Normalizer {
 public:
  // With no steps it gives the raw lines, decoded and without their CRs.
  explicit Normalizer(const std::vector<Step>& steps = {}, std::vector<PrivatePath> paths = {},
                      const HiddenObserver& observer = {});

  // Takes the next bytes, and replaces `out` with the lines that they complete, if any. Throws
  // BadOutput past kLineLimit or kHeldTextLimit.
  void feed(std::string_view bytes, bool last, Lines& out);

  // Feeds itself up to `bytes` from the source. False once the source has ended.
  bool read(ByteSource& source, size_t bytes, Lines& out);

  // Reads the source until it ends or `visit` returns false.
  void for_each_block(ByteSource& source, const std::function<bool(const Lines&)>& visit);

  const std::vector<StepFilter>& steps() const { return steps_; }

  // The index of the first step whose `until` has never matched.
  std::optional<size_t> unclosed_scope() const;

  // The index of the first step whose scope closed, opened again, and is still open.
  std::optional<size_t> reopened_scope() const;

  // Whether any line so far was more than blanks, before the steps.
  bool saw_content() const { return saw_content_; }

  // The start of a line whose end has not yet come, and its number.
  std::string_view unfinished_line() const { return pending_.view(); }
  uint64_t next_line_number() const { return next_number_; }
  const StreamDecoder& decoder() const { return decoder_; }

 private:
  void take(size_t bytes, bool last, Lines& out);
  void split_off_lines(size_t new_from, bool last, Lines& out);
  void end_lines_at_returns(Lines& lines);
  void replace_everywhere(Lines& lines, std::string_view from, std::string_view to);

  std::vector<StepFilter> steps_;
  std::vector<PrivatePath> paths_;
  StreamDecoder decoder_;
  Buffer pending_;
  Buffer spare_;
  Lines scratch_;
  uint64_t next_number_ = 1;
  bool saw_content_ = false;
};

// A lone CR ends a line, so that a step which drops a progress bar leaves the result that is
// printed over it. In a line that holds binary data it stays, or a 13 would equal a 10.
std::string with_returns_as_line_ends(std::string_view whole_lines);

// Replaces the paths of assay's own folders in one string of an output, as the normalizer does in
// lines.
std::string without_private_paths(std::string text, const std::vector<PrivatePath>& paths);

}  // namespace assay
