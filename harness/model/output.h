// What a rule says of the outputs that are compared.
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
inline constexpr const char* kFromGpu = "from-gpu";

constexpr bool is_stream(std::string_view output) { return output == kStdout || output == kStderr; }

// Whether assay captures it by itself. Any other output is a file that the program writes.
constexpr bool is_captured(std::string_view output) {
  return is_stream(output) || output == kFromGpu;
}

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

// Whether it is written as lines of text, in which a pattern can be looked for.
constexpr bool has_lines(Format format) {
  return format == Format::kText || format == Format::kCsv || format == Format::kJson;
}

// Whether it is a series of arrays that do not say what they hold, so that a `dtype` has to.
constexpr bool has_records(Format format) {
  return format == Format::kFortran || format == Format::kGpuCopies;
}

// The elements of such records.
enum class RecordType { kFloat64, kFloat32, kInt32, kInt64, kComplex64, kComplex128 };
constexpr auto names_of(RecordType) {
  return names("float64", "float32", "int32", "int64", "complex64", "complex128");
}

// One entry of `outputs`.
struct OutputRule {
  std::string file;  // stdout, stderr, from-gpu, or a path or glob from the run's folder
  Format format = Format::kText;
  std::string as;
  Location where;
  std::optional<Command> through;   // reads the file on standard input, and prints the output
  std::optional<RecordType> dtype;  // without it, records are compared as bytes

  // What the rule calls it.
  const std::string& label() const { return as.empty() ? file : as; }
  // Whether the output that goes by `name` is one that this entry declares.
  bool declares(const std::string& name) const;
};

bool has_from_gpu(const std::vector<OutputRule>& outputs);

// The path of one of assay's own folders, and the word that stands in for it.
struct PrivatePath {
  std::string path;
  std::string stand_in;

  bool operator==(const PrivatePath&) const = default;
};

struct OutputFile {
  std::string name;
  std::filesystem::path path;  // need not exist if the size is 0
  uint64_t size = 0;
  bool compressed = false;
  // Unless it is just the file of its name, what it was made from. Unknown in format 1.
  std::optional<std::string> origin;
  std::shared_ptr<const std::string> content;  // in place of the file, if it is set
};

struct Outputs {
  std::vector<OutputFile> files;
  std::vector<PrivatePath> paths;  // that the files may mention
};

}  // namespace assay
