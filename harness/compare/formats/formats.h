// This folder has one FieldReader for each format other than text. Start with open_reader(), which
// picks the reader; raw.cpp is the simplest of them.
#pragma once

#include <memory>
#include <string_view>

#include "compare/fields/field_reader.h"
#include "compare/input.h"

namespace assay {

// HDF5's signature of 8 bytes may follow a user block, whose size is 512 or a larger power of two.
inline constexpr size_t kLargestUserBlock = 65'536;
inline constexpr size_t kSignatureBytes = kLargestUserBlock + 8;

// The format that a file's first bytes show: npy, NetCDF, HDF5, or else text.
Format format_by_signature(std::string_view start);

// Whether the format's reader needs random access, so that a pipe must first be copied.
bool needs_a_file(Format format);

Element element_of(RecordType dtype);

// A record is one field, named by its number.
Section record_section(uint64_t number, Element element, uint64_t bytes);

// Throws BadOutput or MissingLibrary. `input` and `reading` must outlive the reader.
std::unique_ptr<FieldReader> open_reader(Input& input, const Reading& reading);

std::unique_ptr<FieldReader> open_raw(ByteSource& source, Format format);
std::unique_ptr<FieldReader> open_npy(ByteSource& source, const Reading& reading);
std::unique_ptr<FieldReader> open_csv(ByteSource& source, const Reading& reading);
std::unique_ptr<FieldReader> open_json(ByteSource& source, const Reading& reading);
std::unique_ptr<FieldReader> open_fortran(ByteSource& file, std::optional<RecordType> dtype);
std::unique_ptr<FieldReader> open_gpu_copies(ByteSource& source, std::optional<RecordType> dtype);
std::unique_ptr<FieldReader> open_by_library(ByteSource& file, Format format,
                                             const Reading& reading);

}  // namespace assay
