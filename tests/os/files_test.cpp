#include <fcntl.h>
#include <sys/stat.h>

#include <fstream>
#include <iterator>

#include "os/checksum.h"
#include "os/scratch.h"

namespace assay::testing {
namespace {

using Files = Scratch;

TEST_F(Files, OneThatShrinksWhileItIsReadIsAnError) {
  std::string bytes(100'000, 'x');
  FileWriter writer(at("log"));
  writer.write(bytes);
  writer.sync();
  FileSource source(at("log"));
  fs::resize_file(at("log"), 10);
  EXPECT_THAT([&] { source.read_at(0, bytes); }, fails_with("shrank"));
  EXPECT_THAT([&] { source.read(bytes); }, fails_with("shrank"));
}

TEST_F(Files, ReadingNamesTheCauseOfAFailure) {
  write_file(at("five"), "12345");
  EXPECT_EQ(read_file(at("five"), 5), "12345");
  EXPECT_THAT([&] { read_file(at("five"), 4); }, fails_with("larger than the limit"));
  EXPECT_THAT([&] { read_file("/dev/zero", 10'000); }, fails_with("larger than the limit"));
  EXPECT_THAT([&] { read_file(at("absent"), 9); }, fails_with("absent: No such file"));
  EXPECT_THAT([&] { read_file(at(""), 9); }, fails_with("it is a folder"));
}

TEST_F(Files, OneThatMisstatesItsSizeIsReadToItsEnd) {
  EXPECT_THAT(read_file("/proc/self/status", 100'000), ::testing::HasSubstr("Pid:"));
}

TEST_F(Files, WritingNamesTheCauseOfAFailure) {
  write_file(at("file"), "");
  EXPECT_THAT([&] { write_file("/dev/full", "x"); }, fails_with("No space left"));
  EXPECT_THAT([&] { replace_file(at("file/below"), "x"); },
              fails_with("file/below: Not a directory"));
  EXPECT_THAT([&] { make_folders(at("file")); }, fails_with("in the way"));
}

TEST_F(Files, ReplacingLeavesAnEarlierReaderTheOldContent) {
  replace_file(at("new/report"), "old");
  fs::create_symlink("new/report", at("link"));
  std::ifstream reader(at("link"));
  replace_file(at("link"), "new");
  EXPECT_EQ(*std::istream_iterator<std::string>(reader), "old");
  EXPECT_EQ(content_of("new/report"), "new");
  EXPECT_THAT(list_tree(at("")), ::testing::ElementsAre("link", "new/report"));
}

TEST_F(Files, ReplacingAppendsOnlyToAnOpenDescriptor) {
  write_file(at("log"), "old ");
  const Descriptor log(::open(at("log").c_str(), O_WRONLY | O_CLOEXEC));
  replace_file(fmt::format("/dev/fd/{}", log.get()), "new");
  EXPECT_EQ(content_of("log"), "old new");
  replace_file("/dev/.." + at("log").string(), "newer");
  EXPECT_EQ(content_of("log"), "newer");
}

TEST_F(Files, RemovingTakesReadOnlyFoldersAndFollowsNoLink) {
  replace_file(at("data/kept"), "");
  replace_file(at("tree/locked/file"), "");
  fs::permissions(at("tree/locked"), fs::perms::none);
  fs::create_symlink(at("data"), at("tree/link"));
  fs::create_symlink(at("data"), at("link"));
  for (const char* name : {"tree", "link/", "absent", "data/kept/below"}) remove_tree(at(name));
  EXPECT_THAT(list_folder(at("")), ::testing::ElementsAre("data"));
  EXPECT_TRUE(fs::exists(at("data/kept")));
}

TEST_F(Files, ListingFollowsNoLink) {
  replace_file(at("b/file"), "");
  fs::create_symlink("b", at("a"));
  EXPECT_THAT(list_tree(at("")), ::testing::ElementsAre("a", "b/file"));
  EXPECT_THAT(list_tree(at("absent")), ::testing::IsEmpty());
}

TEST_F(Files, ATreeMayBeDeeperThanAPathIsLong) {
  constexpr size_t kDepth = 3000;
  make_folders(at("tree/empty"));
  Descriptor folder(::open(at("tree").c_str(), O_RDONLY));
  for (size_t i = 0; i < kDepth; ++i) {
    ASSERT_EQ(::mkdirat(folder.get(), "dd", 0700), 0);
    folder = Descriptor(::openat(folder.get(), "dd", O_RDONLY));
  }
  ASSERT_TRUE(Descriptor(::openat(folder.get(), "f", O_WRONLY | O_CREAT, 0600)));
  EXPECT_THAT(list_tree(at("tree")), ::testing::ElementsAre(::testing::SizeIs(3 * kDepth + 1)));
  remove_tree(at("tree"));
  EXPECT_THAT(list_folder(at("")), ::testing::IsEmpty());
}

TEST_F(Files, WhatLiesBehindABrokenLinkIsNotCalledAbsent) {
  write_file(at("file"), "");
  fs::create_symlink("unmounted", at("link"));
  fs::create_symlink(".", at("here"));
  for (const char* name : {"absent/below", "file/below", "here/absent"})
    EXPECT_FALSE(is_present(at(name))) << name;
  EXPECT_TRUE(is_present(at("here/file")));
  EXPECT_THAT([&] { is_present(at("link/a/b")); }, fails_with("a link to unmounted"));
}

TEST_F(Files, ATailIsShortAndPrintable) {
  write_file(at("log"), std::string(100'000, 'x') + "\na\r\n\x1b\n");
  EXPECT_EQ(read_tail(at("log"), 3), std::string(240, 'x') + "…\na\n\\x1b");
  EXPECT_EQ(read_tail(at("absent"), 3), "");
}

TEST_F(Files, AnExclusiveLockKeepsOthersOutUntilItEnds) {
  {
    const FileLock lock(at(""), FileLock::Kind::kExclusive);
    EXPECT_FALSE(FileLock::try_take(at(""), FileLock::Kind::kShared));
  }
  EXPECT_TRUE(FileLock::try_take(at(""), FileLock::Kind::kExclusive));
}

TEST(Checksum, IsXxh3HoweverTheBytesArrive) {
  EXPECT_EQ(checksum_of(""), "99aa06d3014798d86001c324468d497f");
  const std::string bytes(1 << 17, 'x');
  StringSource source(bytes);
  Checksum checksum;
  EXPECT_EQ(checksum.add(source), bytes.size());
  EXPECT_EQ(checksum.hex(), checksum_of(bytes));
}

}  // namespace
}  // namespace assay::testing
