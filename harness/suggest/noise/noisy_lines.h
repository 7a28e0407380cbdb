// Decides, from several runs of one output, which values are to be hidden.
#pragma once

#include <string>
#include <vector>

#include "suggest/clock/experiment.h"
#include "suggest/noise/log_reader.h"

namespace assay {

struct NoisyLine {
  size_t run = 0;
  size_t index = 0;
  std::optional<size_t> heading_index;
  LogLine read;
  std::vector<size_t> hidden;  // places in read.values; never empty
  bool moved = false;          // else all of them are guesses
};

// A line on which the experiment has shown these values to be noise, whatever its words say.
NoisyLine line_shown_noisy(size_t run, size_t index, std::string_view text,
                           const std::vector<LineValue>& shown);

// By run, then from the top. Lines are matched up by their kind and their heading rather than by
// their place, so the order in which threads print does not matter.
// What the experiment has shown outweighs any label.
std::vector<NoisyLine> find_noisy_lines(const std::vector<RunLines>& runs,
                                        const std::vector<RunResponses>& responses);

}  // namespace assay
