#include "execute/executor.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "execute/plan.h"
#include "support/fake_commands.h"

namespace assay::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ExecutorTest : public FakeCommands {
 protected:
  // Builds the rule's first mode on the reference.
  Workspace& build(const std::string& text) {
    rule(text);
    plan_ = make_plan(project(), {});
    sources_.emplace(plan_.project, plan_.source_folders(), run_.path());
    executor_.emplace(*sources_, run_, runner(), jobs_);
    const Variant& variant = plan_.reference().variant;
    const auto inputs =
        executor_->prepare(plan_.benchmarks[0], variant, run_.path() / "in", run_.path() / "log");
    const Build made = executor_->build(mode().build, variant,
                                        {"b", run_.path() / "work", run_.path() / "log", inputs});
    return workspace_.emplace(
        made, std::make_shared<Snapshot>(Snapshot::of(made.parent, run_.path() / "spare")));
  }

  // `act` stands for the program.
  Capture run_program(const std::function<void(const fs::path&)>& act) {
    answer([act](const Call& call) {
      act(call.process.folder);
      return Answer();
    });
    return executor_->run(*workspace_, mode().run, {"running", run_.path() / "outputs"});
  }

  static std::vector<std::string> files_of(const Capture& capture) {
    std::vector<std::string> names;
    for (const OutputFile& file : capture.outputs.files) {
      if (!is_stream(file.name)) names.push_back(file.name);
    }
    return names;
  }

  fs::path copy() const { return workspace_->build().folder; }
  const Mode& mode() const { return plan_.benchmarks[0].modes[0]; }

 private:
  Plan plan_;
  RunFolder run_{root() / ".assay", "r"};
  Jobs jobs_{1, 1, [](const std::string&) {}};
  std::optional<Sources> sources_;
  std::optional<Executor> executor_;
  std::optional<Workspace> workspace_;
};

TEST_F(ExecutorTest, CompiledFilesAreOlderThanAllElseInTheCopy) {
  const std::map<std::string, std::string> compiled = {
      {"a.o", ""},           {"libv.a", "!<arch>\n"}, {"m.mod", {"\x1f\x8b\0", 3}},
      {"all.h.gch", "gpch"}, {"tool", "\177ELF"},     {"a.bc", "BC\xc0\xde"}};
  for (const auto& [name, content] : compiled) write("benchmarks/b/" + name, content);
  for (const char* name : {"a.c", "configure", "model.mod", "ancient.c"})
    write(std::string("benchmarks/b/") + name, "#!/bin/sh\n");
  const std::array<timespec, 2> epoch = {{{1, 0}, {1, 0}}};
  ASSERT_EQ(::utimensat(AT_FDCWD, (root() / "benchmarks/b/ancient.c").c_str(), epoch.data(), 0), 0);
  build("{run: go}");
  for (const auto& [name, content] : compiled)
    EXPECT_LT(fs::last_write_time(copy() / name), fs::last_write_time(copy() / "ancient.c"))
        << name;
  for (const char* name : {"a.c", "configure", "model.mod"})
    EXPECT_EQ(fs::last_write_time(copy() / name),
              fs::last_write_time(root() / "benchmarks/b" / name));
}

TEST_F(ExecutorTest, WhatAGlobMatchesIsAnOutputOnlyIfTheRunWroteIt) {
  for (const char* name : {"input.dat", "again.dat"})
    write(std::string("benchmarks/b/") + name, "1");
  Workspace& workspace = build("{run: go, outputs: ['*.dat']}");
  const Capture capture = run_program([](const fs::path& folder) {
    EXPECT_TRUE(fs::exists(folder / "input.dat"));
    write_file(folder / "again.dat", "1");
    write_file(folder / "new.dat", "2");
  });
  EXPECT_THAT(files_of(capture), ElementsAre("again.dat", "new.dat"));
  workspace.reset();
  EXPECT_EQ(run_program([](const fs::path&) {}).failure->reason, "wrote no file '*.dat'");
}

TEST_F(ExecutorTest, ANamedOutputIsRemovedBeforeTheRun) {
  write("benchmarks/b/result", "1");
  build("{run: go, outputs: [result]}");
  EXPECT_EQ(run_program([](const fs::path&) {}).failure->reason, "wrote no file 'result'");
}

TEST_F(ExecutorTest, AResetUndoesEveryKindOfChange) {
  for (const char* name : {"changed", "gone", "sub/inner", "closed", "replaced/inner"})
    write(std::string("benchmarks/b/") + name, "as made");
  Workspace& workspace = build("{run: go}");
  const std::vector<std::string> before = list_tree(copy());
  run_program([](const fs::path& folder) {
    write_file(folder / "changed", "as MADE");
    fs::remove(folder / "gone");
    fs::rename(folder / "sub", folder / "moved");
    fs::permissions(folder / "closed", fs::perms::none);
    fs::remove_all(folder / "replaced");
    fs::create_symlink("changed", folder / "replaced");
    replace_file(folder / "../beside/new", "");
  });
  ASSERT_TRUE(workspace.reset());
  EXPECT_EQ(list_tree(copy()), before);
  for (const std::string& name : before)
    EXPECT_EQ(read_file(copy() / name, 100), "as made") << name;
  EXPECT_NE(fs::status(copy() / "closed").permissions(), fs::perms::none);
  EXPECT_THAT(list_folder(copy() / ".."), ElementsAre("b"));
}

TEST_F(ExecutorTest, TheLastRunIsUndoneAloneOnlyWhereTheEarlierOnesCanBeHadBack) {
  Workspace& workspace = build("{run: go}");
  const auto writes = [](const char* name, const char* text) {
    return [=](const fs::path& folder) { write_file(folder / name, text); };
  };
  run_program(writes("restart", "first"));
  run_program(writes("other", ""));
  EXPECT_TRUE(workspace.undo_last_run());
  EXPECT_THAT(list_folder(copy()), ElementsAre("restart"));
  workspace.checkpoint();
  run_program(writes("restart", "later"));
  EXPECT_TRUE(workspace.undo_last_run());
  EXPECT_EQ(read_file(copy() / "restart", 100), "first");
  run_program(writes("other", ""));
  run_program(writes("restart", "later"));
  EXPECT_FALSE(workspace.undo_last_run());
}

TEST_F(ExecutorTest, ARunThatChangesTheInputsFailsAndTheyArePutBack) {
  answer([](const Call& call) {
    write_file(fs::path(call.process.env.at("ASSAY_INPUTS")) / "grid", "1");
    return Answer();
  });
  const fs::path grid = build("{prepare: fill, run: go}").build().inputs->folder() / "grid";
  EXPECT_THAT(run_program([&](const fs::path&) { write_file(grid, "2"); }).failure->reason,
              HasSubstr("changed $ASSAY_INPUTS"));
  EXPECT_EQ(read_file(grid, 10), "1");
}

TEST_F(ExecutorTest, ASnapshotFindsAPathInAFileOrALink) {
  write("folder/far", std::string((1 << 20) - 3, 'x') + "/the/path");
  EXPECT_TRUE(Snapshot(root() / "folder").mentions({"other", "/the/path"}));
  EXPECT_FALSE(Snapshot(root() / "folder").mentions({"/linked"}));
  fs::create_symlink("/linked/lib", root() / "folder/link");
  EXPECT_TRUE(Snapshot(root() / "folder").mentions({"/linked"}));
}

TEST_F(ExecutorTest, HardLinksAreRestoredTogetherInAnyOrder) {
  answer([](const Call& call) {
    replace_file(call.process.folder / "bin/tool", "as made");
    fs::create_hard_link(call.process.folder / "bin/tool", call.process.folder / "bin.tool");
    return Answer();
  });
  Workspace& workspace = build("{build: make, run: go}");
  run_program([](const fs::path& folder) {
    fs::remove(folder / "bin.tool");
    fs::rename(folder / "bin", folder / "moved");
  });
  ASSERT_TRUE(workspace.reset());
  EXPECT_TRUE(fs::equivalent(copy() / "bin/tool", copy() / "bin.tool"));
}

}  // namespace
}  // namespace assay::testing
