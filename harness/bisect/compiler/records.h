// The files through which assay and its compiler wrapper talk. assay writes a WrapperConfig and any
// CallSwaps before a build, and the wrapper writes a Record of each call. In records and swaps
// kWork stands for the folder of the build, so that what one build did can be used in another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bisect/compiler/command_line.h"
#include "os/file.h"

namespace assay::bisect {

// Names the folder that holds the configs and swaps of one build.
inline constexpr const char* kConfigVariable = "ASSAY_BISECT_CONFIG";
// A file that the wrapper makes in that folder once it has given a compiler the `extra` flags.
inline constexpr const char* kUsedMark = "used";
inline constexpr const char* kWork = "\x01";
inline constexpr const char* kSourceVaries = "varies";  // equals no checksum
inline constexpr uint64_t kLargestObject = 4'000'000'000;

Words replace_in(Words words, const std::string& from, const std::string& to);

// What the wrapper does in one build for one variable, such as CC.
struct WrapperConfig {
  std::string work;    // the folder of the build
  fs::path store;      // for records and objects; if empty, the compiler is simply called
  bool reuse = false;  // whether an object in the store saves a compilation
  Words compiler;
  Words extra;      // flags to add to each call; a build with a store has none
  Words quiet;      // keeps a link from warning about flags that only its sources needed
  Words variables;  // CC=VALUE and the like, as they were before the wrapper took their place

  void write(const fs::path& file) const;
  static WrapperConfig read(const fs::path& file);
};

// The compilation of one source, or one link.
struct Record {
  std::string id;     // differs with any word of the command
  std::string place;  // differs only with the source and the output
  std::string time;   // when the call started, in a form that sorts
  std::string work;
  std::string folder;
  std::string source;  // as the command names it; empty for a link
  std::string language;
  std::string source_checksum;
  std::string output;
  bool succeeded = false;
  Words compiler;
  Words options;  // for a link, all its arguments

  bool is_link() const { return source.empty(); }
  std::string source_path() const;

  // `how` is -c, -S or -E, and any further flags.
  Words command(const Words& how, const std::string& to) const;

  fs::path object_in(const fs::path& store) const { return store / (id + ".o"); }
  fs::path modules_in(const fs::path& store) const { return store / (id + ".modules"); }
  void write(const fs::path& store) const;
  static std::optional<Record> read(const fs::path& store, const std::string& id);
};

// In the order in which they started.
std::vector<Record> read_records(const fs::path& store);

// What the wrapper does in place of one compilation or link: it takes a stored object, or runs
// another command. The file is named after the `id` or the `place` of that call's record.
struct CallSwap {
  fs::path object;
  std::string work;             // in which the object was made
  std::string source_checksum;  // if not empty, the object is only good for that source
  Words command;                // for a link or a changed source; a compilation lacks its -o

  void write(const fs::path& config_folder, const std::string& key) const;
  static std::optional<CallSwap> read(const fs::path& config_folder, const std::string& key);
};

}  // namespace assay::bisect
