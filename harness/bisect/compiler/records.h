// The files through which assay and its stand-in for a compiler talk. In all of them kWork stands
// for the folder of the build, so that what one build did can be used in another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bisect/compiler/command_line.h"
#include "os/file.h"

namespace assay::bisect {

inline constexpr const char* kOrdersVariable = "ASSAY_BISECT_ORDERS";  // names their folder
inline constexpr const char* kUsedMark = "used";  // made there once a compiler has got `extra`
inline constexpr const char* kWork = "\x01";
inline constexpr const char* kSourceVaries = "varies";  // equals no checksum
inline constexpr uint64_t kLargestObject = 4'000'000'000;

Words replace_in(Words words, const std::string& from, const std::string& to);

// What the stand-in for one variable does in one build.
struct Orders {
  std::string work;
  fs::path store;      // for records and objects; if empty, the compiler is simply called
  bool reuse = false;  // whether an object in the store saves a compilation
  Words compiler;
  Words extra;      // for every call, without a store
  Words quiet;      // keeps a link from warning about flags that only its sources needed
  Words variables;  // NAME=VALUE, as they were before assay stood in

  void write(const fs::path& file) const;
  static Orders read(const fs::path& file);
};

// The compilation of one source, or one link.
struct Record {
  std::string id;     // differs with any word of the command
  std::string place;  // differs only with the source and the output
  std::string time;   // sorts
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

// What is done in place of a compilation or a link. It is filed under that one's id or place.
struct Swap {
  fs::path object;
  std::string work;             // in which the object was made
  std::string source_checksum;  // if not empty, the object is only good for that source
  Words command;                // otherwise; a compilation lacks its -o

  void write(const fs::path& orders, const std::string& key) const;
  static std::optional<Swap> read(const fs::path& orders, const std::string& key);
};

}  // namespace assay::bisect
