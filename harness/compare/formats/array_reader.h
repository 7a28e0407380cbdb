// An output that is one array, from where the source stands to its end.
#pragma once

#include "base/byte_source.h"
#include "compare/fields/field_reader.h"

namespace assay {

class ArrayReader : public FieldReader {
 public:
  // `elements` is how many a header says there are.
  ArrayReader(ByteSource& source, Section section, bool big_endian = false,
              std::optional<uint64_t> elements = std::nullopt);

  bool next_section(Section& section) override;
  void read(size_t count, Rows& rows) override;
  std::optional<std::string> flaw() const override;

 private:
  ByteSource& source_;
  Section section_;
  bool big_endian_;
  std::optional<uint64_t> elements_;
  bool started_ = false;
  bool ended_ = false;
  uint64_t bytes_ = 0;
};

}  // namespace assay
