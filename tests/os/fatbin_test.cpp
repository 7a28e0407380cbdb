#include "os/fatbin.h"

#include <gmock/gmock.h>

#include "base/little_endian.h"
#include "os/zstd.h"

namespace assay::testing {
namespace {

using namespace std::string_literals;

constexpr uint16_t kPtxKind = 1;
constexpr uint16_t kCubinKind = 2;

std::string fatbin_entry(uint16_t kind, const std::string& stored, uint64_t flags = 0,
                         uint64_t plain_bytes = 0) {
  std::string header(64, '\0');
  const std::string padding(flags != 0 ? 3 : 0, '\0');
  store_as(kind, header.data());
  store_as<uint32_t>(64, &header[4]);
  store_as<uint64_t>(stored.size() + padding.size(), &header[8]);
  store_as(static_cast<uint32_t>(stored.size()), &header[16]);
  store_as(flags, &header[40]);
  store_as(plain_bytes, &header[56]);
  return header + stored + padding;
}

std::string fatbin_of(const std::string& entries) {
  std::string header = "\x50\xed\x55\xba\1\0\x10\0        "s;
  store_as<uint64_t>(entries.size(), &header[8]);
  return header + entries;
}

std::vector<std::string> cubins_in(std::string_view section) {
  std::vector<std::string> cubins;
  for_each_cubin(section, [&](std::string cubin) { cubins.push_back(std::move(cubin)); });
  return cubins;
}

// Two literals, 20 bytes from 2 back, and the literals that must end a block.
const std::string kLz4Entry = fatbin_entry(kCubinKind, "\x2fxy\2\0\1\x50zzzzz"s, 0x2000, 27);

TEST(Fatbin, GivesTheCubinsOfEveryObjectHoweverTheyAreStored) {
  const std::string zstd = read_all(*compressed(std::make_unique<StringSource>("packed")));
  const std::string section =
      fatbin_of(fatbin_entry(kPtxKind, "text") + fatbin_entry(kCubinKind, "plain")) + "\0\0\0"s +
      fatbin_of(fatbin_entry(kCubinKind, zstd, 0x8000, 6) + kLz4Entry);
  EXPECT_THAT(cubins_in(section),
              ::testing::ElementsAre("plain", "packed", "xyxyxyxyxyxyxyxyxyxyxyzzzzz"));
}

TEST(Fatbin, DamageNeverGivesMoreThanWasThere) {
  const std::string section = fatbin_of(kLz4Entry);
  for (size_t at = 0; at < section.size(); ++at) {
    std::string damaged = section;
    damaged[at] = '\xff';
    for (const std::string& bytes : {damaged, section.substr(0, at)}) {
      for (const std::string& cubin : cubins_in(bytes)) EXPECT_LE(cubin.size(), 27) << at;
    }
  }
}

}  // namespace
}  // namespace assay::testing
