#include "store/database.h"

#include <fcntl.h>
#include <sqlite3.h>

#include <cerrno>
#include <map>
#include <mutex>

#include "base/error.h"
#include "base/text.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "os/notice.h"

namespace assay {
namespace {

// Where the file system has no locks, SQLite makes a folder in their place, which a kill leaves.
std::string advice_on_lock(sqlite3* database) {
  const std::string folder = fmt::format("{}.lock", sqlite3_db_filename(database, "main"));
  std::error_code ignored;
  return fs::exists(folder, ignored) ? "; if no assay is at work, remove " + folder : "";
}

void check_sqlite(sqlite3* database, int result) {
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
  std::string advice;
  if (result == SQLITE_BUSY) {
    throw_if_interrupted();
    advice = advice_on_lock(database);
  } else if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB) {
    advice = "; move that file away to start a new one";
  } else if (const int cause = sqlite3_system_errno(database);
             result == SQLITE_IOERR && cause != 0) {
    advice = " (" + std::generic_category().message(cause) + ")";
  }
  fail("cannot use the history in {}: {}{}", sqlite3_db_filename(database, "main"),
       sqlite3_errmsg(database), advice);
}

// SQLite's busy handler, which returns 0 to give up. After Ctrl-C it still waits for a second,
// because the interrupted run has to be stored.
int wait_for_history(void* context, int tries) {
  constexpr int kPauseMilliseconds = 20;
  constexpr int kBriefTries = 1000 / kPauseMilliseconds;
  constexpr int kMostTries = 120 * kBriefTries;
  auto* database = static_cast<sqlite3*>(context);
  if (tries >= (was_interrupted() ? kBriefTries : kMostTries)) return 0;
  if (tries == kBriefTries) {
    print_notice(fmt::format("waiting for another process, which has locked the history in {}{}",
                             sqlite3_db_filename(database, "main"), advice_on_lock(database)));
  }
  sqlite3_sleep(kPauseMilliseconds);
  return 1;
}

// Whether the file system has locks. Each file is probed only once, before SQLite opens it, because
// closing any descriptor of a file releases all the locks that this process holds on it.
bool can_be_locked(const fs::path& file) {
  static std::mutex mutex;
  static std::map<fs::path, bool> answers;
  const std::lock_guard guard(mutex);
  const auto [answer, is_new] = answers.emplace(file, true);
  if (is_new && file != ":memory:") {
    const Descriptor open(::open(file.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0644));
    struct flock first_byte = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_len = 1};
    answer->second = !open || ::fcntl(open.get(), F_SETLK, &first_byte) == 0 || errno == EAGAIN ||
                     errno == EACCES;
  }
  return answer->second;
}

int compare_names(void* /*context*/, int size, const void* text, int other_size,
                  const void* other_text) {
  const std::string_view one(static_cast<const char*>(text), static_cast<size_t>(size));
  const std::string_view other(static_cast<const char*>(other_text),
                               static_cast<size_t>(other_size));
  return name_less(other, one) - name_less(one, other);
}

struct Binder {
  sqlite3_stmt* statement;
  int index;

  int operator()(std::monostate) const { return sqlite3_bind_null(statement, index); }
  int operator()(int64_t value) const { return sqlite3_bind_int64(statement, index, value); }
  int operator()(double value) const { return sqlite3_bind_double(statement, index, value); }
  // NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT
  int operator()(const std::string& text) const {
    return sqlite3_bind_text64(statement, index, text.data(), text.size(), SQLITE_TRANSIENT,
                               SQLITE_UTF8);
  }
  int operator()(const Blob& blob) const {
    return sqlite3_bind_blob64(statement, index, blob.bytes.data(), blob.bytes.size(),
                               SQLITE_TRANSIENT);
  }
  // NOLINTEND(performance-no-int-to-ptr)
};

}  // namespace

Statement::Statement(sqlite3* database, const std::string& sql)
    : database_(database), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  check_sqlite(database, sqlite3_prepare_v2(database, sql.c_str(), -1, &prepared, nullptr));
  statement_.reset(prepared);
}

Statement& Statement::bind(const std::vector<SqlValue>& values) {
  sqlite3_reset(statement_.get());
  int index = 0;
  for (const SqlValue& value : values)
    check_sqlite(database_, std::visit(Binder{statement_.get(), ++index}, value));
  return *this;
}

bool Statement::step() {
  const int result = sqlite3_step(statement_.get());
  check_sqlite(database_, result);
  return result == SQLITE_ROW;
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Statement::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::string Statement::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return bytes ? std::string(bytes,
                             static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column)))
               : "";
}

Database::Database(const std::filesystem::path& file) : database_(nullptr, sqlite3_close_v2) {
  constexpr int kOldest = 3'025'000;  // the first with window functions
  if (sqlite3_libversion_number() < kOldest) {
    fail("the history needs SQLite 3.25 or later, and this is {}; a portable package has its own",
         sqlite3_libversion());
  }
  sqlite3* opened = nullptr;
  const int result =
      sqlite3_open_v2(file.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                      can_be_locked(file) ? nullptr : "unix-dotfile");
  database_.reset(opened);
  if (result != SQLITE_OK)
    fail("cannot open the history in {}: {}", file.string(), sqlite3_errstr(result));
  sqlite3_busy_handler(opened, wait_for_history, opened);
  sqlite3_create_collation(opened, "by_name", SQLITE_UTF8, nullptr, compare_names);
}

void Database::execute(const char* script) {
  check_sqlite(database_.get(), sqlite3_exec(database_.get(), script, nullptr, nullptr, nullptr));
}

Statement Database::query(const std::string& sql, const std::vector<SqlValue>& values) const {
  Statement statement(database_.get(), sql);
  statement.bind(values);
  return statement;
}

}  // namespace assay
