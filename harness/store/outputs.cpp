#include "store/outputs.h"

#include "model/rule.h"
#include "os/zstd.h"

namespace assay {

fs::path stored_path_of(const std::string& name) {
  if (name == kStdout || name == kStderr) return name;
  std::string path = "files/";
  for (const char c : fs::path(name).lexically_normal().string()) {
    const bool hides = c == '.' && path.ends_with('/');
    const bool plain = c >= ' ' && c < '\x7f' && c != '%' && c != '\\' && !hides;
    path += plain ? std::string(1, c) : fmt::format("%{:02x}", static_cast<unsigned char>(c));
  }
  return path;
}

std::unique_ptr<ByteSource> open_output(const OutputFile& file) {
  if (file.size == 0) return std::make_unique<StringSource>("");
  auto source = std::make_unique<FileSource>(file.path);
  if (file.compressed) return decompressed(std::move(source), file.path.string());
  if (source->size().value_or(file.size) != file.size) {
    fail("{} has changed since it was written: it had {} bytes, and has {}", file.path.string(),
         file.size, *source->size());
  }
  return source;
}

}  // namespace assay
