// Golden files on their way into the user's source. Each waits under baselines/.staging with a
// checksum of what it replaces, so that a decision that was cut short can be finished, and never
// overwrites a file that has changed since.
#pragma once

#include <string>
#include <vector>

#include "model/output.h"
#include "store/baselines.h"
#include "store/disk.h"

namespace assay {

struct NewGolden {
  std::string path;  // absolute or relative to the project
  OutputFile content;
};

// Writes the new content under .staging. Throws an Error if it can tell that the golden file could
// not be replaced.
void stage_golden(const Baselines& baselines, Disk& disk, const NewGolden& golden);

// kDone: the golden file has the new content. kToDo: it still has the old content. kSuperseded:
// something else has changed it since, so it is left alone.
enum class StagedGolden { kDone, kToDo, kSuperseded };

StagedGolden state_of_golden(const Baselines& baselines, const std::string& path);

// Replaces the golden file atomically. A link is followed, and the file keeps its permissions.
void put_golden_in_place(const Baselines& baselines, Disk& disk, const std::string& path);

// Removes what put_golden_in_place() may have left beside the file when it was cut short.
void abandon_golden(const Baselines& baselines, Disk& disk, const std::string& path);

}  // namespace assay
