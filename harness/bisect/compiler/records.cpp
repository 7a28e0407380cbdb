#include "bisect/compiler/records.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"

namespace assay::bisect {
namespace {

constexpr std::string_view kRecordEnding = ".record";

// A word may hold any byte but zero, and need not be UTF-8, which rules out JSON.
void write_rows(const fs::path& file, const std::vector<Words>& rows) {
  std::string bytes;
  for (const Words& row : rows) {
    for (const std::string& word : row) bytes += ':' + word + '\0';
    bytes += '\n';
  }
  write_file(file, bytes);
}

// Throws an Error unless there are `count` rows, of which the first has `first_size` words.
std::vector<Words> read_rows(const fs::path& file, size_t first_size, size_t count) {
  const std::string bytes = read_file(file, kLargestObject);
  std::vector<Words> rows(1);
  for (size_t at = 0; at < bytes.size(); ++at) {
    if (bytes[at] == '\n') {
      rows.emplace_back();
    } else {
      at += rows.back().emplace_back(bytes.c_str() + at + 1).size() + 1;
    }
  }
  if (rows.size() != count + 1 || rows[0].size() != first_size)
    fail("{} is damaged", file.string());
  return rows;
}

}  // namespace

Words replace_in(Words words, const std::string& from, const std::string& to) {
  for (std::string& word : words) word = replace_all(word, from, to);
  return words;
}

void WrapperConfig::write(const fs::path& file) const {
  write_rows(file, {{work, store, reuse ? "reuse" : ""}, compiler, extra, quiet, variables});
}

WrapperConfig WrapperConfig::read(const fs::path& file) {
  const auto rows = read_rows(file, 3, 5);
  return {.work = rows[0][0],
          .store = rows[0][1],
          .reuse = !rows[0][2].empty(),
          .compiler = rows[1],
          .extra = rows[2],
          .quiet = rows[3],
          .variables = rows[4]};
}

std::string Record::source_path() const {
  const bool is_whole = source.starts_with(kWork) || source.starts_with('/');
  return fs::path(is_whole ? source : folder + "/" + source).lexically_normal();
}

Words Record::command(const Words& how, const std::string& to) const {
  return compiler + options + how + (language.empty() ? Words() : Words{"-x", language}) +
         Words{source} + (to.empty() ? Words() : Words{"-o", to});
}

void Record::write(const fs::path& store) const {
  // Builds that run side by side share a store.
  const fs::path draft = store / (id + "." + time);
  write_rows(draft, {{id, place, time, work, folder, source, language, source_checksum, output,
                      succeeded ? "succeeded" : ""},
                     compiler,
                     options});
  fs::rename(draft, store / (id + std::string(kRecordEnding)));
}

std::optional<Record> Record::read(const fs::path& store, const std::string& id) {
  const fs::path file = store / (id + std::string(kRecordEnding));
  if (!is_present(file)) return std::nullopt;
  const auto rows = read_rows(file, 10, 3);
  const Words& fields = rows[0];
  return Record{.id = fields[0],
                .place = fields[1],
                .time = fields[2],
                .work = fields[3],
                .folder = fields[4],
                .source = fields[5],
                .language = fields[6],
                .source_checksum = fields[7],
                .output = fields[8],
                .succeeded = !fields[9].empty(),
                .compiler = rows[1],
                .options = rows[2]};
}

std::vector<Record> read_records(const fs::path& store) {
  std::vector<Record> records;
  for (const std::string& name : list_folder(store)) {
    if (!name.ends_with(kRecordEnding)) continue;
    if (auto record = Record::read(store, fs::path(name).stem())) records.push_back(*record);
  }
  std::ranges::sort(records, {}, &Record::time);
  return records;
}

void CallSwap::write(const fs::path& config_folder, const std::string& key) const {
  write_rows(config_folder / key, {{object, work, source_checksum}, command});
}

std::optional<CallSwap> CallSwap::read(const fs::path& config_folder, const std::string& key) {
  if (!is_present(config_folder / key)) return std::nullopt;
  const auto rows = read_rows(config_folder / key, 3, 2);
  return CallSwap{
      .object = rows[0][0], .work = rows[0][1], .source_checksum = rows[0][2], .command = rows[1]};
}

}  // namespace assay::bisect
