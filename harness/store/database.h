// As much of SQLite as the history needs. Values are always bound, never spliced into SQL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace assay {

struct Blob {
  std::string bytes;
};

using SqlValue = std::variant<std::monostate, int64_t, double, std::string, Blob>;

template <class Value>
SqlValue or_sql_null(const std::optional<Value>& value) {
  return value ? SqlValue(*value) : SqlValue();
}

// A prepared statement. Columns are numbered from 0.
class Statement {
 public:
  Statement(sqlite3* database, const std::string& sql);

  // Starts the statement afresh with these values.
  Statement& bind(const std::vector<SqlValue>& values);

  // Runs up to the next row. False if there is none.
  bool step();

  bool is_null(int column) const;
  int64_t integer(int column) const;
  double real(int column) const;
  std::string text(int column) const;

 private:
  sqlite3* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

// An open SQLite file. Closing it rolls back a transaction that was not committed. While another
// process has the file locked, a call prints a notice and waits, for at most two minutes or until
// Ctrl-C.
class Database {
 public:
  explicit Database(const std::filesystem::path& file);

  void execute(const char* script);
  Statement query(const std::string& sql, const std::vector<SqlValue>& values = {}) const;

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

}  // namespace assay
