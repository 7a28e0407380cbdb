#include "os/tree_watcher.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <random>

#include "os/scratch.h"

namespace assay::testing {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> changed_names(TreeWatcher& watcher) {
  std::vector<std::string> names;
  for (const TreeChange& change : watcher.take_changes()) names.push_back(change.name);
  return names;
}

class TreeWatcherTest : public Scratch {
 protected:
  TreeWatcherTest() {
    for (int i = 0; i < 100; ++i) replace_file(at(fmt::format("tree/{}/{}", i % 5, i)), "text");
    wait_for_file_clock();
  }

  TreeWatcher watcher(bool often) const {
    return {at("tree"), TreeState(at("tree")), {.is_looked_at_often = often}};
  }
};

TEST_F(TreeWatcherTest, SeesAWriteThroughAHardLinkOrAMapping) {
  TreeWatcher notified = watcher(true);
  EXPECT_THAT(changed_names(notified), ElementsAre());
  fs::create_hard_link(at("tree/0/0"), at("outside"));
  write_file(at("outside"), "TEXT");
  fs::remove(at("outside"));
  {
    const Descriptor file(::open(at("tree/1/1").c_str(), O_RDWR | O_CLOEXEC));
    void* const mapping = ::mmap(nullptr, 4, PROT_WRITE, MAP_SHARED, file.get(), 0);
    ASSERT_NE(mapping, MAP_FAILED);
    *static_cast<char*>(mapping) = 'T';
    ::munmap(mapping, 4);
  }
  EXPECT_THAT(changed_names(notified), ElementsAre("0/0", "1/1"));
  EXPECT_THAT(changed_names(notified), ElementsAre());
}

TEST_F(TreeWatcherTest, LosesNothingWhenTheKernelsQueueRunsOver) {
  TreeWatcher notified = watcher(true);
  changed_names(notified);
  for (int i = 0; i < 10'000; ++i) {
    write_file(at("tree/passing"), "");
    fs::remove(at("tree/passing"));
  }
  write_file(at("tree/2/2"), "TEXT");
  EXPECT_THAT(changed_names(notified), ElementsAre("2/2"));
}

TEST_F(TreeWatcherTest, NotifiedItSaysWhatALookAtEverythingDoes) {
  TreeWatcher notified = watcher(true);
  TreeWatcher looking = watcher(false);
  ASSERT_FALSE(looking.is_notified());
  if (!notified.is_notified()) GTEST_SKIP() << "the temporary folder is not on a local disk";
  std::mt19937 random(1);
  const auto some_path = [&] {
    fs::path path = at("tree");
    for (size_t depth = 1 + random() % 3; depth > 0; --depth) path /= std::to_string(random() % 6);
    return path;
  };
  size_t seen = 0;
  for (int round = 0; round < 300; ++round) {
    for (int step = 0; step < 4; ++step) {
      const fs::path path = some_path();
      std::error_code impossible;
      switch (random() % 6) {
        case 0:
          fs::create_directories(path, impossible);
          break;
        case 1:
          fs::remove_all(path, impossible);
          break;
        case 2:
          fs::rename(path, some_path(), impossible);
          break;
        case 3:
          fs::create_hard_link(path, some_path(), impossible);
          break;
        case 4:
          fs::resize_file(path, random() % 1000, impossible);
          break;
        default:
          Descriptor(::open(path.c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, 0644));
      }
    }
    const std::vector<std::string> expected = changed_names(looking);
    ASSERT_EQ(changed_names(notified), expected) << round;
    seen += expected.size();
  }
  EXPECT_GT(seen, 300);
}

}  // namespace
}  // namespace assay::testing
