// An output is what is compared of a run: a stream, a file, or the copies from a GPU. An OutputRule
// is what a rule declares, and an OutputFile is what one run really produced.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/glob.h"
#include "base/names.h"
#include "model/command.h"

namespace assay {

inline constexpr const char* kStdout = "stdout";
inline constexpr const char* kStderr = "stderr";
// A file of the program's own that has this name is declared as ./from-gpu.
inline constexpr const char* kFromGpu = "from-gpu";

constexpr bool is_stream(std::string_view output) { return output == kStdout || output == kStderr; }

// Whether assay records this output by itself. Any other output is a file that the program writes.
constexpr bool is_captured(std::string_view output) {
  return is_stream(output) || output == kFromGpu;
}

// How an output is read. docs/reference/formats.md describes each format.
enum class Format {
  kText,
  kBytes,
  kFloat32,
  kFloat64,
  kInt32,
  kInt64,
  kNpy,
  kCsv,
  kJson,
  kHdf5,
  kNetcdf,
  kFortran,
  kGpuCopies
};
constexpr auto names_of(Format) {
  return names("text", "bytes", "float32", "float64", "int32", "int64", "npy", "csv", "json",
               "hdf5", "netcdf", "fortran", "gpu-copies");
}

// Whether the format is lines of text, in which a pattern can be looked for.
constexpr bool has_lines(Format format) {
  return format == Format::kText || format == Format::kCsv || format == Format::kJson;
}

// Whether the format is a series of arrays that do not state their type, so that a rule's `dtype`
// has to.
constexpr bool has_records(Format format) {
  return format == Format::kFortran || format == Format::kGpuCopies;
}

// The values of `dtype`.
enum class RecordType { kFloat64, kFloat32, kInt32, kInt64, kComplex64, kComplex128 };
constexpr auto names_of(RecordType) {
  return names("float64", "float32", "int32", "int64", "complex64", "complex128");
}

// One entry of `outputs`.
struct OutputRule {
  std::string file;  // stdout, stderr, from-gpu, or a path or glob from the run's folder
  Format format = Format::kText;
  std::string as;  // the name under which the file is compared, if not its own
  Location where;
  std::optional<Command> through;   // reads the file on standard input, and prints the output
  std::optional<RecordType> dtype;  // without it, records are compared as bytes

  // The name by which the rule refers to this entry.
  const std::string& label() const { return as.empty() ? file : as; }
  // Whether this entry declares the output called `name`, as "*.log" declares "a.log".
  bool declares(const std::string& name) const;
};

bool has_from_gpu(const std::vector<OutputRule>& outputs);

// The path of one of assay's own folders, which differs between runs, and the word that replaces it
// before outputs are compared, such as "<work>".
struct PrivatePath {
  std::string path;
  std::string stand_in;

  bool operator==(const PrivatePath&) const = default;
};

// One output of one run, or of a baseline.
struct OutputFile {
  std::string name;
  std::filesystem::path path;  // need not exist if the size is 0
  uint64_t size = 0;
  bool compressed = false;  // the file at `path` is compressed with zstd
  // How the output was made, such as "both streams" or " | gunzip". It is empty for a plain file of
  // this name, and absent in stored format 1.
  std::optional<std::string> origin;
  std::shared_ptr<const std::string> content;  // if set, the bytes, and `path` is not read
};

// All the outputs of one run.
struct Outputs {
  std::vector<OutputFile> files;
  std::vector<PrivatePath> paths;  // the folders that the files may mention
};

}  // namespace assay
