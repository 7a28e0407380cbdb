#include "bisect/questions/launch_values.h"

#include "base/text.h"
#include "bisect/probe/prober.h"
#include "compare/compare.h"
#include "compare/formats/formats.h"
#include "os/files.h"

namespace assay::bisect {
namespace {

bool is_tolerated(const BufferValues& values) {
  return values.dtype && element_of(*values.dtype).is_inexact() && is_tolerant(values.policy.kind);
}

fs::path saved_path(const BufferValues& values, const BufferState& state) {
  return values.folder / fmt::format("{}-{}", state.bytes, state.hash);
}

// Saves the first buffers with one run of each side, and returns how many. Without a tolerance one
// is enough, since it is the answer.
size_t save_next(const BufferValues& values, std::span<const DifferingBuffer> buffers) {
  const size_t most = std::min<size_t>(buffers.size(), is_tolerated(values) ? 10'000 : 1);
  remove_tree(values.folder);
  make_folders(values.folder);
  size_t count = 0;
  for (uint64_t bytes = 0; count < most && bytes < values.bytes_at_once; ++count) {
    for (const BufferState& state : {buffers[count].reference, buffers[count].candidate}) {
      write_file(saved_path(values, state), "");
      bytes += state.bytes;
    }
  }
  values.save(values.folder);
  return count;
}

// Returns nothing if the two sides' buffers agree. Elements of an unknown type are taken as words
// of 4 bytes.
std::optional<WrongBuffer> compare_saved(const BufferValues& values,
                                         const DifferingBuffer& buffer) {
  FileSource reference(saved_path(values, buffer.reference));
  FileSource candidate(saved_path(values, buffer.candidate));
  const uint64_t bytes = buffer.reference.bytes;
  if (bytes != buffer.candidate.bytes) return WrongBuffer{buffer};
  const bool is_typed = values.dtype && bytes % element_of(*values.dtype).width == 0;
  const bool has_tolerance = is_typed && is_tolerated(values);
  if (reference.size() != bytes || candidate.size() != bytes) {
    if (!has_tolerance) return WrongBuffer{buffer};
    throw Unanswered(
        fmt::format("buffer {} at launch {} differs from run to run, so it cannot be held against "
                    "the tolerance",
                    buffer.number, buffer.launch));
  }

  Element element = {Element::Kind::kOpaque, bytes % 4 == 0 ? 4U : 1U};
  if (is_typed) element = element_of(*values.dtype);
  const Policy policy = has_tolerance ? values.policy : Policy();
  const Reading reading = {
      .format = has_tolerance ? *from_name<Format>(element.name()) : Format::kBytes,
      .names = {kFromGpu}};
  const Comparison comparison =
      conclude({compare_output(kFromGpu, reference, candidate, reading, policy, {})}, policy);
  if (comparison.agree) return std::nullopt;
  if (!comparison.first || !comparison.first->index) return WrongBuffer{buffer};

  const uint64_t index = *comparison.first->index / (has_tolerance ? 1 : element.width);
  const auto value_in = [&](const FileSource& file) {
    std::string value(element.width, '\0');
    file.read_at(index * element.width, value);
    return element.show(value.data());
  };
  return WrongBuffer{
      buffer, WrongElement{index, is_typed ? element.name() : count_of(element.width, "byte"),
                           value_in(reference), value_in(candidate)}};
}

}  // namespace

std::optional<WrongBuffer> BufferValues::first_wrong(
    std::span<const DifferingBuffer> buffers) const {
  constexpr int kMostRuns = 20;
  for (int runs = 0; !buffers.empty(); ++runs) {
    if (runs == kMostRuns)
      throw Unanswered(fmt::format(
          "device memory is within the tolerance before launch {}, and there is too much more to "
          "compare; use a smaller input",
          buffers.front().launch));
    const size_t saved = save_next(*this, buffers);
    for (const DifferingBuffer& buffer : buffers.first(saved)) {
      if (auto wrong = compare_saved(*this, buffer)) return wrong;
    }
    buffers = buffers.subspan(saved);
  }
  return std::nullopt;
}

}  // namespace assay::bisect
