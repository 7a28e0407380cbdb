#include "store/baseline_writer.h"

#include <gtest/gtest.h>

#include "os/files.h"
#include "os/zstd.h"
#include "store/outputs.h"
#include "store/unfinished.h"

namespace assay {
namespace {

// Fails its n-th change. As a crash, it fails all later ones too, so that nothing is tidied.
class FailingDisk : public Disk {
 public:
  FailingDisk(int changes_left, bool crashes, bool can_exchange)
      : left_(changes_left), crashes_(crashes), can_exchange_(can_exchange) {}

  void write(const fs::path& path, ByteSource& content) override {
    StringSource part("cut sho");
    Disk::write(path, left_ == 0 ? part : content);
    count();
  }
  void rename(const fs::path& from, const fs::path& to) override {
    count();
    Disk::rename(from, to);
  }
  bool exchange(const fs::path& one, const fs::path& other) override {
    count();
    return can_exchange_ && Disk::exchange(one, other);
  }
  void remove(const fs::path& path) override {
    count();
    Disk::remove(path);
  }

 private:
  void count() {
    if (left_-- == 0 || (crashes_ && left_ < 0)) fail("no space left");
  }

  int left_;
  bool crashes_;
  bool can_exchange_;
};

class Store {
 public:
  void save(const std::string& id, const std::string& content, Disk& disk,
            const std::vector<std::string>& outputs = {"stdout", "out/a.txt"}) const {
    const fs::path file = folder_.path() / id;
    write_file(file, content);
    Decision decision = {.id = id, .when = id, .why = "a reason"};
    std::vector<NewBaseline> added;
    for (const char* benchmark : {"one", "group/two"}) {
      added.push_back({{"default", benchmark, "check"}});
      for (const std::string& name : outputs)
        added.back().outputs.files.push_back({name, file, content.size()});
      decision.changes.push_back({added.back().key});
    }
    BaselineWriter(baselines, disk).commit(decision, added);
  }

  // Empty unless it is whole and all its outputs are alike.
  std::string content_of(const std::string& benchmark) const {
    const SavedBaseline saved = baselines.load({"default", benchmark, "check"});
    if (saved.state != SavedBaseline::State::kWhole) return "";
    const std::string first = read_all(*open_output(saved.outputs.files.front()));
    return first == read_all(*open_output(saved.outputs.files.back())) ? first : "";
  }

 private:
  TemporaryFolder folder_;

 public:
  const Baselines baselines{folder_.path()};
};

class FailedWrite : public ::testing::TestWithParam<std::tuple<bool, bool>> {};
INSTANTIATE_TEST_SUITE_P(CrashAndExchange, FailedWrite,
                         ::testing::Combine(::testing::Bool(), ::testing::Bool()));

TEST_P(FailedWrite, LeavesEachBaselineWholeAndNoNewOneWithoutItsDecision) {
  int changes = 0;
  for (bool failed = true; failed; ++changes) {
    SCOPED_TRACE(changes);
    const Store store;
    Disk disk;
    store.save("1", "old", disk);
    FailingDisk failing(changes, std::get<0>(GetParam()), std::get<1>(GetParam()));
    try {
      store.save("2", "new", failing);
      failed = false;
    } catch (const Error&) {
    }
    std::vector<std::string> unreadable;
    const bool logged = store.baselines.decisions(unreadable).size() == 2;
    EXPECT_TRUE(unreadable.empty());
    for (const char* benchmark : {"one", "group/two"}) {
      const std::string content = store.content_of(benchmark);
      EXPECT_TRUE(content == "old" || (content == "new" && logged)) << content;
    }

    const BaselineWriter next(store.baselines, disk);
    EXPECT_EQ(store.content_of("one"), logged ? "new" : "old");
    EXPECT_EQ(store.content_of("group/two"), logged ? "new" : "old");
    EXPECT_FALSE(fs::exists(store.baselines.staging()));
  }
  EXPECT_GT(changes, 10);
}

TEST_P(FailedWrite, IsNeverFinishedOverABaselineThatGitBroughtSince) {
  const BaselineKey key = {"default", "group/two", "check"};
  const Store upstream;
  Disk disk;
  upstream.save("0", "pulled", disk);
  int superseded = 0;
  for (int changes = 0, failed = 1; failed != 0; ++changes) {
    SCOPED_TRACE(changes);
    const Store store;
    store.save("1", "old", disk);
    FailingDisk failing(changes, std::get<0>(GetParam()), std::get<1>(GetParam()));
    try {
      store.save("2", "new", failing);
      failed = 0;
    } catch (const Error&) {
    }
    const fs::path folder = store.baselines.root() / key.path();
    remove_tree(folder);
    fs::copy(upstream.baselines.root() / key.path(), folder, fs::copy_options::recursive);
    const auto unfinished = find_unfinished(store.baselines);
    if (unfinished && unfinished->superseded == std::vector{key}) ++superseded;

    const BaselineWriter next(store.baselines, disk);
    EXPECT_EQ(store.content_of("group/two"), "pulled");
    EXPECT_EQ(store.content_of("one"),
              fs::exists(store.baselines.decision_file("2")) ? "new" : "old");
  }
  EXPECT_GT(superseded, 0);
}

TEST(BaselineWriter, APendingFileWithoutChecksumsReplacesOnlyOlderBaselines) {
  for (const std::string id : {"1", "3"}) {
    const Store store;
    Disk disk;
    store.save("2", "kept", disk);
    struct : Disk {
      bool exchange(const fs::path&, const fs::path&) override { fail("killed"); }
    } killed;
    EXPECT_THROW(store.save(id, "new", killed), Error);
    write_file(store.baselines.pending_file(), id);
    const BaselineWriter next(store.baselines, disk);
    EXPECT_EQ(store.content_of("one"), id == "3" ? "new" : "kept");
  }
}

TEST(BaselineWriter, OutputsWithAwkwardNamesStayApart) {
  const Store store;
  Disk disk;
  store.save("1", "x", disk,
             {"stdout", "./stdout", "manifest.yaml", "../up", ".gitattributes", "%2egitattributes",
              "a\nb"});
  EXPECT_EQ(store.content_of("one"), "x");
  EXPECT_EQ(list_tree(store.baselines.root() / "default/one").size(), 8);
  EXPECT_EQ(store.baselines.keys().size(), 2);
}

TEST(BaselineWriter, ALargeOutputIsCompressedAndItsDamageNoticed) {
  const Store store;
  Disk disk;
  const std::string large(kLargestPlainOutput + 1, '7');
  store.save("1", large, disk);
  EXPECT_TRUE(store.content_of("one") == large);
  const fs::path packed = store.baselines.root() / "default/one/check/stdout.zst";
  EXPECT_LT(fs::file_size(packed), 1000);
  fs::resize_file(packed, fs::file_size(packed) - 1);
  EXPECT_EQ(store.baselines.load({"default", "one", "check"}).state,
            SavedBaseline::State::kDamaged);
}

TEST(BaselineWriter, TheModeOfOneBenchmarkOverlapsAnotherOfThatName) {
  const std::vector<BaselineKey> existing = {{"default", "a/b", "default"}};
  EXPECT_NE(overlapping_baseline({"default", "a", "b"}, existing), nullptr);
  EXPECT_EQ(overlapping_baseline({"default", "a", "bc"}, existing), nullptr);
  EXPECT_EQ(overlapping_baseline(existing.front(), existing), nullptr);
}

TEST(BaselineWriter, AnOverlapIsFoundAmongNamesThatSortAroundASlash) {
  const std::vector<BaselineKey> existing = {
      {"s", "a", "b"}, {"s", "a", "b-c"}, {"s", "a/b", "c"}, {"s", "a", "b0"}};
  EXPECT_EQ(overlapping_baseline({"s", "a", "b"}, existing), &existing[2]);
  EXPECT_EQ(overlapping_baseline({"s", "a/b0/x", "y"}, existing), &existing[3]);
  EXPECT_EQ(overlapping_baseline({"s", "a", "b-c"}, existing), nullptr);
}

}  // namespace
}  // namespace assay
