// Which benchmarks go to which shard.
#pragma once

#include <vector>

#include "model/rule.h"

namespace assay {

// For each benchmark its shard, from 1. The shards are about equal in number of benchmarks, and
// those with one build stay together as far as that allows. The rest are dealt out in the order of
// their names, so that neighbours of like cost are spread.
std::vector<int> shards_of(const std::vector<Benchmark>& benchmarks, int count);

}  // namespace assay
