#include "execute/build_key.h"

#include <filesystem>

#include "execute/command_env.h"
#include "os/checksum.h"

namespace assay {
namespace {

void add_texts(Checksum& key, const std::vector<std::string>& texts) {
  key.add_field(std::to_string(texts.size()));
  for (const std::string& text : texts) key.add_field(text);
}

std::string key_of(const BuildSpec& spec, const std::string& above) {
  Checksum key;
  const Source& source = spec.source;
  add_texts(key, {above,
                  source.folder.empty()
                      ? ""
                      : (std::filesystem::path(source.folder) / "").lexically_normal().string(),
                  source.dir, spec.is_the_test ? "the test" : ""});
  add_texts(key, source.link);
  add_texts(key, source.copy);
  add_texts(key, spec.command ? arguments_of(*spec.command) : std::vector<std::string>());
  for (const EnvironmentLevel& level : levels_of(spec)) {
    key.add_field(std::to_string(level.size()));
    for (const Assignment& assignment : level)
      key.add_field(assignment.name + "=" + assignment.value);
  }
  return key.hex();
}

}  // namespace

std::string prepare_key(const Benchmark& benchmark) {
  return benchmark.prepare ? key_of(*benchmark.prepare, "") : "";
}

std::string build_key(const Benchmark& benchmark, const Mode& mode) {
  const BuildSpec& spec = mode.build;
  return spec.source.folder.empty() && !spec.command ? "" : key_of(spec, prepare_key(benchmark));
}

}  // namespace assay
