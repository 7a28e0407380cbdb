// Decides, from several runs of one output, which values are noise and are to be hidden.
//
// This folder reads a log by its words. Start here, and then go from the small to the large:
// - words and noise say what a label or a unit means, and shapes finds dates, hosts and the like.
// - line_values finds the values on one line, and log_reader adds what headings say of them.
// - evidence and profiles add what the experiment and whole tables show.
// - line_pattern writes the pattern for a line.
#pragma once

#include <string>
#include <vector>

#include "suggest/clock/experiment.h"
#include "suggest/noise/log_reader.h"

namespace assay {

// A line of one run that has values to hide.
struct NoisyLine {
  size_t run = 0;
  size_t index = 0;                     // among the lines of that run, from 0
  std::optional<size_t> heading_index;  // the index of the line `read.heading`
  LogLine read;
  std::vector<size_t> hidden;  // the indices in `read.values` of the values to hide; never empty
  bool moved = false;          // false if they all held still, so that hiding them is a guess
};

// A line on which the experiment has shown these values to be noise, whatever its words say.
NoisyLine line_shown_noisy(size_t run, size_t index, std::string_view text,
                           const std::vector<LineValue>& shown);

// The noisy lines, by run and then from the top. Lines of different runs are matched up by their
// words and their heading, and not by their place, so the order in which threads print does not
// matter. What the experiment has shown outweighs any label.
std::vector<NoisyLine> find_noisy_lines(const std::vector<RunLines>& runs,
                                        const std::vector<RunResponses>& responses);

}  // namespace assay
