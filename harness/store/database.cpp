#include "store/database.h"

#include <sqlite3.h>

#include "base/error.h"

namespace assay {
namespace {

void check_sqlite(sqlite3* database, int result) {
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
  const bool damaged = result == SQLITE_CORRUPT || result == SQLITE_NOTADB;
  fail("cannot use the history in {}: {}{}", sqlite3_db_filename(database, "main"),
       sqlite3_errmsg(database), damaged ? "; move that file away to start a new one" : "");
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
  constexpr int kPatienceMilliseconds = 120'000;
  sqlite3* opened = nullptr;
  const int result = sqlite3_open(file.c_str(), &opened);
  database_.reset(opened);
  if (result != SQLITE_OK)
    fail("cannot open the history in {}: {}", file.string(), sqlite3_errstr(result));
  sqlite3_busy_timeout(opened, kPatienceMilliseconds);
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
