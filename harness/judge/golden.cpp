#include "judge/golden.h"

#include <algorithm>
#include <tuple>

#include "base/encoding.h"
#include "base/text.h"
#include "compare/steps/normalizer.h"
#include "compare/survey.h"
#include "os/checksum.h"
#include "os/files.h"
#include "store/outputs.h"

namespace assay {

namespace {

Golden read_golden(const fs::path& project, const std::string& name, const std::string& output) {
  const fs::path path = project / name;
  if (std::error_code ignored; !fs::is_regular_file(path, ignored))
    fail("the golden file {} is not a file that can be read", display_path(path));
  if (output != kStdout || !is_llvm_golden(path))
    return {name, OutputFile{output, path, FileSource(path).size().value_or(0)}};
  LlvmGolden llvm = read_llvm_golden(path);
  if (!llvm.md5.empty()) return {.path = name, .md5 = llvm.md5, .is_llvm = true};
  OutputFile file = {output, path, llvm.output.size()};
  file.content = std::make_shared<const std::string>(std::move(llvm.output));
  return {.path = name, .output = file, .is_llvm = true, .status = llvm.status};
}

bool is_left_showing(const OutputFile& file, const CheckSpec& spec) {
  try {
    return shows_anything(file) &&
           !survey_output(*open_output(file), reading_of(file.name, spec, {}), 1).emptied;
  } catch (const BadOutput& bad) {
    fail("the golden file {} cannot be compared: {}", display_path(file.path), bad.what());
  }
}

// A hash of each line without its digits and blanks, sorted. None for an output that has no lines.
std::vector<size_t> line_shapes(const OutputFile& file, const Reading& reading) {
  constexpr size_t kMostLines = 1'000'000;
  std::vector<size_t> shapes;
  if (!has_lines(format_of(file, reading))) return shapes;
  Normalizer(reading.steps, reading.paths)
      .for_each_block(*open_output(file), [&](const Lines& lines) {
        for (LineCursor cursor(lines); !cursor.at_end();) {
          std::string shape(cursor.take_line());
          std::erase_if(shape, [](char c) { return is_digit(c) || is_blank(c); });
          shapes.push_back(std::hash<std::string>()(shape));
        }
        return shapes.size() < kMostLines;
      });
  std::ranges::sort(shapes);
  return shapes;
}

}  // namespace

bool Golden::hash_matches(const Capture& capture) const {
  const auto file = std::ranges::find(capture.outputs.files, kStdout, &OutputFile::name);
  return capture.exit_status && file != capture.outputs.files.end() &&
         md5_of(*open_output(*file), fmt::format("exit {}\n", *capture.exit_status)) == md5;
}

LlvmGolden read_llvm_golden(const fs::path& path) {
  constexpr uint64_t kLargest = 1'000'000'000;
  auto golden = parse_llvm_golden(read_file(path, kLargest));
  if (!golden)
    fail(
        "{} does not end with 'exit N', as a .reference_output does; if it is a plain output, "
        "give it another name",
        display_path(path));
  return std::move(*golden);
}

bool shows_anything(const OutputFile& file) {
  std::string start(4096, '\0');
  start.resize(open_output(file)->read(start));
  return !trim(StreamDecoder().decode(start, true)).empty();
}

std::vector<Golden> read_goldens(const fs::path& project, const GoldenFiles& files,
                                 const CheckSpec& spec) {
  std::vector<Golden> all;
  for (const std::string& path : files.paths) {
    const Golden& golden = all.emplace_back(read_golden(project, path, files.output));
    const Golden& first = all.front();
    if (all.size() > 1 && (!golden.output || !first.output || golden.is_llvm != first.is_llvm ||
                           golden.status != first.status))
      fail("{} and {} are alternatives, so they must have the same status, and cannot be an MD5",
           first.path, golden.path);
  }
  if (all.size() == 1) return all;
  std::vector<Golden> showing;
  std::ranges::copy_if(all, std::back_inserter(showing),
                       [&](const Golden& golden) { return is_left_showing(*golden.output, spec); });
  return showing.empty() ? std::vector{all.front()} : showing;
}

const Golden& closest_golden(const std::vector<Golden>& goldens, const OutputFile& actual,
                             const Reading& reading, const CompareAlternative& compare) {
  const Golden* closest = &goldens.front();
  if (goldens.size() == 1) return *closest;
  std::vector<Comparison> comparisons;
  for (const Golden& golden : goldens) {
    if (comparisons.emplace_back(compare(*golden.output)).agree) return golden;
  }
  const std::vector<size_t> printed = line_shapes(actual, reading);
  std::optional<std::tuple<bool, size_t, uint64_t, double>> least;
  for (size_t i = 0; i < goldens.size(); ++i) {
    const Comparison& comparison = comparisons[i];
    const bool is_structural = comparison.difference > Difference::kNumeric;
    std::vector<size_t> unshared;
    if (is_structural)
      std::ranges::set_symmetric_difference(printed, line_shapes(*goldens[i].output, reading),
                                            std::back_inserter(unshared));
    const std::tuple distance(is_structural, unshared.size(), comparison.numbers.failing,
                              comparison.numbers.max_rel);
    if (least && *least <= distance) continue;
    least = distance;
    closest = &goldens[i];
  }
  return *closest;
}

}  // namespace assay
