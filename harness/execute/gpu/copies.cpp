#include "execute/gpu/copies.h"

#include <algorithm>

#include "base/text.h"
#include "execute/logs.h"
#include "os/files.h"

namespace assay {
namespace {

// The ways in which results may have reached the host and not the output.
std::vector<std::string> gaps_in(const std::vector<std::string_view>& notes) {
  const auto count = [&](std::string_view note) { return std::ranges::count(notes, note); };
  std::vector<std::string> gaps;
  if (count("managed") > 0) gaps.emplace_back("has managed memory, which is read without a copy");
  if (count("mapped") > 0) gaps.emplace_back("has mapped memory, which is read without a copy");
  if (count("missed") > 0)
    gaps.emplace_back("copies to the host in a graph or a batch, which assay does not follow");
  if (count("start") != count("end"))
    gaps.emplace_back("ended without its exit handlers, so its copies could not be counted");
  return gaps;
}

}  // namespace

CopyRecording::CopyRecording(fs::path folder, Environment& env) : folder_(std::move(folder)) {
  make_folders(folder_);
  write_file(folder_ / "notes", "");
  env[kGpuCopiesVariable] = folder_.string();
}

uint64_t CopyRecording::bytes() const {
  std::error_code none;
  const uint64_t size = fs::file_size(folder_ / "data", none);
  return none ? 0 : size;
}

void CopyRecording::add_to(Capture& capture, const std::optional<std::string>& not_injected) const {
  constexpr uint64_t kLongestNotes = 16'000'000;
  constexpr std::string_view kProblem = "problem ";
  const std::string text = read_file(folder_ / "notes", kLongestNotes);
  const std::vector<std::string_view> notes = split_lines(text);
  // Under `bisect`, another library of assay's takes the injector's place.
  std::optional<std::string> problem = notes.empty() ? not_injected : std::nullopt;
  for (const std::string_view note : notes) {
    if (note.starts_with(kProblem)) problem = one_line(note.substr(kProblem.size()));
  }
  if (problem) {
    capture.failure = {
        .reason = fmt::format("ran, but its copies for '{}' could not be recorded: {}", kFromGpu,
                              *problem),
        .blameless = true};
    return;
  }
  const std::vector<std::string> gaps = gaps_in(notes);
  if (bytes() == 0) {
    capture.failure = {
        fmt::format("left '{}' empty: no copy from the device to the host was seen{}", kFromGpu,
                    gaps.empty() ? "" : ". It " + gaps.front()),
        log_of(capture), Stage::kOutput};
    return;
  }
  capture.outputs.files.push_back({kFromGpu, folder_ / "data", bytes()});
  for (const std::string& gap : gaps) {
    capture.warnings.push_back(
        {WarningKind::kUnseenGpuData,
         fmt::format(
             "'{}' may lack results, since the program {}; see that another output has them",
             kFromGpu, gap),
         gap});
  }
}

}  // namespace assay
