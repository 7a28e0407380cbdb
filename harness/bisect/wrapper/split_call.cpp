#include "bisect/wrapper/split_call.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "os/checksum.h"
#include "os/files.h"

namespace assay::bisect {
namespace {

std::string key_of(const Words& words) {
  Checksum sum;
  for (const std::string& word : words) sum.add_field(word);
  return sum.hex();
}

// Another process may be reading `to`.
void copy_whole(const fs::path& from, const fs::path& to) {
  const fs::path draft = fmt::format("{}.{}", to.string(), ::getpid());
  fs::copy_file(from, draft, fs::copy_options::overwrite_existing);
  fs::rename(draft, to);
}

// Copies the Fortran modules that were written since the folder `to` was made. A parallel
// compilation may add its modules too, which does no harm.
void keep_modules(const fs::path& from, const fs::path& to) {
  const auto start = fs::last_write_time(to);
  for (const std::string& name : list_folder(from)) {
    const bool is_module = name.ends_with(".mod") || name.ends_with(".smod");
    if (is_module && fs::last_write_time(from / name) >= start) copy_whole(from / name, to / name);
  }
}

}  // namespace

int call_program(const Words& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  pid_t child = 0;
  errno = ::posix_spawnp(&child, pointers[0], nullptr, nullptr, pointers.data(), environ);
  if (errno == ENOEXEC) return call_program(Words{"sh", "-c", R"("$0" "$@")"} + words);
  if (errno != 0) fail_on("start", words[0]);
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) fail_on("wait for", words[0]);
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

SplitCall::SplitCall(fs::path config_folder, WrapperConfig config, Words arguments,
                     CompilerCall call)
    : config_folder_(std::move(config_folder)),
      config_(std::move(config)),
      arguments_(std::move(arguments)),
      call_(std::move(call)) {}

Record SplitCall::describe(const SourceWord& source, const std::string& output,
                           const Words& options) const {
  const auto general = [&](const std::string& text) {
    return replace_all(text, config_.work, kWork);
  };
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  Record record = {.time = fmt::format("{:020}-{}", now, ::getpid()),
                   .work = config_.work,
                   .folder = general(fs::current_path()),
                   .source = general(source.path),
                   .language = source.language,
                   .output = general(fs::absolute(output).lexically_normal()),
                   .compiler = config_.compiler,
                   .options = replace_in(options, config_.work, kWork)};
  record.place = key_of({record.source_path(), record.output});
  record.id = key_of(record.command({record.folder}, record.output));
  if (!record.is_link())
    record.source_checksum = checksum_of(read_file(source.path, kLargestObject));
  return record;
}

std::optional<CallSwap> SplitCall::swap_for(const Record& record) const {
  const auto swap = CallSwap::read(config_folder_, record.id);
  return swap ? swap : CallSwap::read(config_folder_, record.place);
}

// The folders of all builds have names of one length, so a path in an object can be replaced.
void SplitCall::restore(const fs::path& object, const std::string& work,
                        const std::string& output) const {
  write_file(output, replace_all(read_file(object, kLargestObject), work, config_.work));
}

int SplitCall::compile_and_keep(Record record, const std::optional<Record>& earlier,
                                const std::string& output) const {
  const bool is_whole_call =
      call_.kind == CompilerCall::Kind::kCompile && call_.sources.size() == 1;
  const fs::path modules = record.modules_in(config_.store);
  if (is_fortran(record.source)) make_folders(modules);
  const int status =
      call_program(is_whole_call ? config_.compiler + arguments_
                                 : replace_in(record.command({"-c"}, output), kWork, config_.work));
  // A probe must not replace a stored object, since the search takes it to be the same each time.
  if (earlier && config_.reuse) return status;
  record.succeeded = status == 0 && fs::is_regular_file(output);
  // One command that runs twice may see other headers the second time.
  if (earlier) record.source_checksum = kSourceVaries;
  if (record.succeeded) copy_whole(output, record.object_in(config_.store));
  if (record.succeeded && is_fortran(record.source)) keep_modules(call_.module_folder, modules);
  record.write(config_.store);
  return status;
}

int SplitCall::compile(const SourceWord& source, const std::string& output) const {
  const Record record = describe(source, output, call_.options);
  const auto kept = Record::read(config_.store, record.id);
  const bool is_kept =
      config_.reuse && kept && kept->succeeded && kept->source_checksum == record.source_checksum;
  const auto swap = swap_for(record);
  if (call_.writes_dependencies && call_.kind == CompilerCall::Kind::kCompile) {
    // Some builds move the dependency file, so it must exist. Every build starts afresh, so none
    // needs the headers listed in it.
    const std::string& file = call_.dependency_file;
    write_file(
        file.empty() ? fs::path(output).replace_extension(".d") : fs::path(file),
        fmt::format("{}:\n", call_.dependency_target.empty() ? output : call_.dependency_target));
  }
  if (!swap && !is_kept) return compile_and_keep(record, kept, output);
  if (swap && !swap->source_checksum.empty() && swap->source_checksum != record.source_checksum)
    return call_program(replace_in(swap->command, kWork, config_.work) + Words{"-o", output});

  // The store has only the object, and the sources that import this C++ module need its interface
  // file too.
  if (call_.writes_module) {
    if (const int failed =
            call_program(replace_in(record.command({"-c"}, output), kWork, config_.work)))
      return failed;
  }
  restore(swap ? swap->object : record.object_in(config_.store), swap ? swap->work : kept->work,
          output);
  if (!is_fortran(record.source)) return 0;
  const fs::path modules = is_kept ? record.modules_in(config_.store)
                                   : fs::path(swap->object).replace_extension(".modules");
  for (const std::string& name : list_folder(modules))
    copy_whole(modules / name, fs::path(call_.module_folder) / name);
  return 0;
}

int SplitCall::link(const Words& arguments) const {
  Record record = describe({}, call_.output.empty() ? "a.out" : call_.output, arguments);
  if (const auto swap = swap_for(record))
    return call_program(replace_in(swap->command, kWork, config_.work));
  const int status = call_program(config_.compiler + arguments);
  record.succeeded = status == 0;
  if (!config_.reuse) record.write(config_.store);
  return status;
}

int SplitCall::run() const {
  const bool links = call_.kind == CompilerCall::Kind::kLink;
  Words link_arguments = call_.link;
  int status = 0;
  for (const SourceWord& source : call_.sources) {
    std::string object = call_.output;
    if (links) {
      const fs::path folder = fs::path(config_.work) / ".assay-objects";
      make_folders(folder);
      object = folder /
               (describe(source, call_.output.empty() ? "a.out" : call_.output, {}).place + ".o");
      link_arguments[source.link_position] = object;
    } else if (object.empty()) {
      object = fs::path(source.path).filename().replace_extension(".o");
    }
    if (const int failed = compile(source, object)) status = failed;
  }
  if (!links || status != 0) return status;
  return link(call_.sources.empty() ? arguments_ : link_arguments + config_.quiet);
}

}  // namespace assay::bisect
