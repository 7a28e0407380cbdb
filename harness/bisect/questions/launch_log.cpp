#include "bisect/questions/launch_log.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "base/text.h"
#include "bisect/probe/prober.h"

namespace assay::bisect {
namespace {

// The device memory of two runs, as their logs are played side by side.
class Memories {
 public:
  // The buffers that these changes leave different.
  std::set<size_t> apply(const Buffers& one, const Buffers& other) {
    for (const auto& [number, state] : one) one_[number] = state;
    for (const auto& [number, state] : other) other_[number] = state;
    std::set<size_t> differing;
    for (const Buffers* changes : {&one, &other}) {
      for (const auto& [number, state] : *changes) {
        if (one_[number] != other_[number]) differing.insert(number);
      }
    }
    return differing;
  }

  uint64_t bytes_of(size_t number) { return one_[number].bytes; }
  bool differ_in_size(size_t number) { return one_[number].bytes != other_[number].bytes; }

 private:
  Buffers one_;
  Buffers other_;
};

std::set<size_t> unsteady_buffers(const std::vector<Launch>& reference,
                                  const std::vector<Launch>& again) {
  if (!std::ranges::equal(reference, again, {}, &Launch::kernel, &Launch::kernel))
    throw Unanswered("two runs of the reference launch different kernels");
  Memories memories;
  std::set<size_t> unsteady;
  for (size_t i = 0; i < reference.size(); ++i) {
    unsteady.merge(memories.apply(reference[i].before, again[i].before));
    unsteady.merge(memories.apply(reference[i].after, again[i].after));
  }
  return unsteady;
}

}  // namespace

std::vector<Launch> read_launches(std::string_view log) {
  std::vector<Launch> launches;
  Buffers changes;
  size_t offset = 0;
  size_t highest = 0;
  for (const std::string_view line : split_lines(log)) {
    if (line.starts_with("problem "))
      throw Unanswered("the launches could not be followed: " + one_line(line.substr(8)));
    if (line == "start") offset = highest;
    if (line.starts_with("launch "))
      launches.push_back({std::string(line.substr(7)), std::exchange(changes, {})});
    if (line == "done" && !launches.empty()) {
      launches.back().after = std::exchange(changes, {});
      launches.back().finished = true;
    }
    if (!line.starts_with("buffer ")) continue;
    size_t number = 0;
    BufferState state;
    if (std::istringstream(std::string(line.substr(7))) >> number >> state.bytes >> state.hash) {
      changes[offset + number] = state;
      highest = std::max(highest, offset + number);
    }
  }
  return launches;
}

LaunchAnswer first_difference(const std::vector<Launch>& reference,
                              const std::vector<Launch>& again,
                              const std::vector<Launch>& candidate) {
  if (reference.empty()) throw Unanswered("no launch of the reference was seen");
  const std::set<size_t> unsteady = unsteady_buffers(reference, again);
  Memories memories;
  const auto first_steady = [&](const Buffers& one, const Buffers& other) -> std::optional<size_t> {
    for (const size_t number : memories.apply(one, other)) {
      if (!unsteady.contains(number)) return number;
    }
    return std::nullopt;
  };
  for (size_t i = 0; i < std::max(reference.size(), candidate.size()); ++i) {
    if (i >= std::min(reference.size(), candidate.size()) ||
        reference[i].kernel != candidate[i].kernel)
      throw Unanswered(
          fmt::format("device memory agrees until the sides part ways: launch {} is another "
                      "kernel, or only one side makes it",
                      i + 1));
    LaunchAnswer answer = {i + 1,
                           reference.size(),
                           demangled(candidate[i].kernel),
                           {},
                           0,
                           {unsteady.begin(), unsteady.end()}};
    if (const auto number = first_steady(reference[i].before, candidate[i].before)) {
      throw Unanswered(fmt::format(
          "buffer {} {} before launch {}, {}, so the difference comes from the host", *number,
          memories.differ_in_size(*number) ? "has another size" : "already differs", answer.index,
          answer.kernel));
    }
    if (reference[i].finished && !candidate[i].finished) return answer;
    answer.buffer = first_steady(reference[i].after, candidate[i].after);
    if (!answer.buffer) continue;
    answer.bytes = memories.bytes_of(*answer.buffer);
    return answer;
  }
  throw Unanswered(fmt::format("device memory agrees after all {} launches{}", reference.size(),
                               unsteady.empty()
                                   ? ""
                                   : ", apart from " + count_of(unsteady.size(), "buffer") +
                                         " that differed between runs of the reference"));
}

}  // namespace assay::bisect
