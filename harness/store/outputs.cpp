#include "store/outputs.h"

#include <algorithm>

#include "base/text.h"
#include "compare/steps/normalizer.h"
#include "model/rule.h"
#include "os/checksum.h"
#include "os/zstd.h"

namespace assay {

fs::path stored_path_of(const std::string& name) {
  if (is_stream(name)) return name;
  std::string path = "files/";
  for (const char c : fs::path(name).lexically_normal().string()) {
    const bool hides = c == '.' && path.ends_with('/');
    const bool plain = c >= ' ' && c < '\x7f' && c != '%' && c != '\\' && !hides;
    path += plain ? std::string(1, c) : fmt::format("%{:02x}", static_cast<unsigned char>(c));
  }
  // Escaped, and with ".zst", a name must still fit in a file system's 255 bytes.
  constexpr size_t kLongestPart = 240;
  fs::path fitting;
  for (const std::string_view part : split(path, '/')) {
    fitting /= part.size() <= kLongestPart
                   ? std::string(part)
                   : fmt::format("{}%%{}", part.substr(0, 100), checksum_of(part));
  }
  return fitting;
}

std::unique_ptr<ByteSource> open_output(const OutputFile& file) {
  if (file.content) return std::make_unique<StringSource>(*file.content);
  if (file.size == 0) return std::make_unique<StringSource>("");
  auto source = std::make_unique<FileSource>(file.path);
  if (file.compressed) return decompressed(std::move(source), file.path.string());
  if (source->size().value_or(file.size) != file.size) {
    fail("{} has changed since it was written: it had {} bytes, and has {}", file.path.string(),
         file.size, *source->size());
  }
  return source;
}

bool is_mentioned(const std::string& path, const std::vector<OutputFile>& files) {
  return std::ranges::any_of(files, [&](const OutputFile& file) {
    bool found = false;
    try {
      Normalizer().for_each_block(*open_output(file), [&](const Lines& lines) {
        found = contains(lines.text(), path);
        return !found;
      });
    } catch (const BadOutput&) {
      // Not text, and so never normalized.
    }
    return found;
  });
}

}  // namespace assay
