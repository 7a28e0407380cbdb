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
class DeviceMemories {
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

  const BufferState& one(size_t number) { return one_[number]; }
  const BufferState& other(size_t number) { return other_[number]; }

 private:
  Buffers one_;
  Buffers other_;
};

std::set<size_t> unsteady_buffers(const std::vector<Launch>& reference,
                                  const std::vector<Launch>& again) {
  if (!std::ranges::equal(reference, again, {}, &Launch::kernel, &Launch::kernel))
    throw Unanswered("two runs of the reference launch different kernels");
  DeviceMemories memories;
  std::set<size_t> unsteady;
  for (size_t i = 0; i < reference.size(); ++i) {
    unsteady.merge(memories.apply(reference[i].before, again[i].before));
    unsteady.merge(memories.apply(reference[i].after, again[i].after));
  }
  return unsteady;
}

// What the two logs show for as long as both sides launch the same kernels, and the candidate's
// succeed.
struct SideBySide {
  std::vector<DifferingBuffer> differing;
  size_t launches = 0;
  bool last_failed = false;
};

SideBySide side_by_side(const std::vector<Launch>& reference, const std::vector<Launch>& candidate,
                        const std::set<size_t>& unsteady) {
  SideBySide sides;
  DeviceMemories memories;
  const auto add = [&](const Buffers& one, const Buffers& other, bool is_before) {
    for (const size_t number : memories.apply(one, other)) {
      if (!unsteady.contains(number))
        sides.differing.push_back(
            {sides.launches, is_before, number, memories.one(number), memories.other(number)});
    }
  };
  for (size_t i = 0; i < std::min(reference.size(), candidate.size()) && !sides.last_failed &&
                     reference[i].kernel == candidate[i].kernel;
       ++i) {
    ++sides.launches;
    add(reference[i].before, candidate[i].before, true);
    sides.last_failed = reference[i].finished && !candidate[i].finished;
    if (!sides.last_failed) add(reference[i].after, candidate[i].after, false);
  }
  return sides;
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
                              const std::vector<Launch>& candidate,
                              const FindWrongBuffer& find_wrong) {
  if (reference.empty()) throw Unanswered("no launch of the reference was seen");
  const std::set<size_t> unsteady = unsteady_buffers(reference, again);
  const SideBySide sides = side_by_side(reference, candidate, unsteady);
  const auto answer_at = [&](size_t launch) {
    return LaunchAnswer{.index = launch,
                        .total = reference.size(),
                        .kernel = demangled(candidate[launch - 1].kernel),
                        .set_aside = {unsteady.begin(), unsteady.end()}};
  };
  if (const auto wrong = find_wrong(sides.differing)) {
    const DifferingBuffer& buffer = wrong->buffer;
    LaunchAnswer answer = answer_at(buffer.launch);
    if (buffer.is_before_launch) {
      throw Unanswered(fmt::format(
          "buffer {} {} before launch {}, {}, so the difference comes from the host", buffer.number,
          buffer.reference.bytes != buffer.candidate.bytes ? "has another size" : "already differs",
          answer.index, answer.kernel));
    }
    answer.buffer = buffer.number;
    answer.bytes = buffer.reference.bytes;
    answer.element = wrong->element;
    answer.after_tolerated = sides.differing.front().launch < buffer.launch;
    return answer;
  }
  if (sides.last_failed) return answer_at(sides.launches);
  const char* const agrees = sides.differing.empty() ? "agrees" : "is within the tolerance";
  if (sides.launches < std::max(reference.size(), candidate.size()))
    throw Unanswered(
        fmt::format("device memory {} until the sides part ways: launch {} is another "
                    "kernel, or only one side makes it",
                    agrees, sides.launches + 1));
  throw Unanswered(fmt::format("device memory {} after all {} launches{}", agrees, reference.size(),
                               unsteady.empty()
                                   ? ""
                                   : ", apart from " + count_of(unsteady.size(), "buffer") +
                                         " that differed between runs of the reference"));
}

}  // namespace assay::bisect
