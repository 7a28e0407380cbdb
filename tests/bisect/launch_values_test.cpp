#include "bisect/questions/launch_values.h"

#include <gmock/gmock.h>

#include "bisect/probe/prober.h"
#include "os/files.h"

namespace assay::bisect {
namespace {

class LaunchValues : public ::testing::Test {
 protected:
  // After launch 1 a last bit differs, and after launch 2 a whole number too.
  std::optional<WrongBuffer> first_wrong(std::optional<RecordType> dtype, const Policy& policy,
                                         uint64_t bytes_at_once = 1000) {
    const std::vector<DifferingBuffer> buffers = {{1, false, 1, {8, "right"}, {8, "rounded"}},
                                                  {2, false, 2, {8, "right"}, {8, "wrong"}}};
    const auto save = [&](const fs::path& folder) {
      ++runs_;
      for (const auto& [hash, values] : contents_) {
        if (const fs::path file = folder / ("8-" + hash); is_present(file))
          write_file(file, std::string_view(reinterpret_cast<const char*>(values.data()), 8));
      }
    };
    return BufferValues{dtype, policy, folder_.path() / "buffers", save, bytes_at_once}.first_wrong(
        buffers);
  }

  static Policy within(double rel) { return {PolicyKind::kTolerance, {.rel = rel}}; }
  void forget(const std::string& hash) { contents_.erase(hash); }
  int runs() const { return runs_; }

 private:
  TemporaryFolder folder_;
  std::map<std::string, std::array<float, 2>> contents_ = {
      {"right", {1, 2}}, {"rounded", {1, 2.0000002F}}, {"wrong", {1.0000001F, -5}}};
  int runs_ = 0;
};

TEST_F(LaunchValues, WithoutFloatsAndAToleranceOneBitCounts) {
  EXPECT_EQ(first_wrong(std::nullopt, within(1e-5))->element,
            (WrongElement{1, "4 bytes", "0x40000000", "0x40000001"}));
  EXPECT_EQ(first_wrong(RecordType::kFloat32, {})->element,
            (WrongElement{1, "float32", "2", "2.0000002"}));
  EXPECT_EQ(first_wrong(RecordType::kInt32, within(1e-5))->buffer.launch, 1);
}

TEST_F(LaunchValues, AToleranceGivesTheFirstElementBeyondIt) {
  const WrongBuffer wrong = first_wrong(RecordType::kFloat32, within(1e-5)).value();
  EXPECT_EQ(wrong.buffer.launch, 2);
  EXPECT_EQ(wrong.element, (WrongElement{1, "float32", "2", "-5"}));
  EXPECT_EQ(runs(), 1);
  EXPECT_FALSE(first_wrong(RecordType::kFloat32, within(10)));
}

TEST_F(LaunchValues, LargeBuffersTakeSeveralRuns) {
  EXPECT_EQ(first_wrong(RecordType::kFloat32, within(1e-5), 16)->buffer.launch, 2);
  EXPECT_EQ(runs(), 2);
}

TEST_F(LaunchValues, ABufferThatDoesNotRepeatIsNeverTakenAsTolerated) {
  forget("rounded");
  EXPECT_THROW(first_wrong(RecordType::kFloat32, within(1e-5)), Unanswered);
  const WrongBuffer wrong = first_wrong(RecordType::kFloat32, {}).value();
  EXPECT_EQ(wrong.buffer.launch, 1);
  EXPECT_FALSE(wrong.element);
}

}  // namespace
}  // namespace assay::bisect
