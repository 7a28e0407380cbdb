// What the elements of a field are, and what their bytes mean. Readers deliver them little-endian.
#pragma once

#include <complex>
#include <span>
#include <string>

#include "compare/numbers/token.h"

namespace assay {

struct Element {
  enum class Kind : char {
    kFloat = 'f',
    kComplex = 'c',
    kSigned = 'i',
    kUnsigned = 'u',
    kOpaque = 'o',  // bytes, which must be equal
    kString = 's',  // text, which must be equal
    kCell = 't',    // text that may spell a number
  };

  Kind kind = Kind::kCell;
  size_t width = 0;  // in bytes; 0 for text

  bool is_text() const { return kind == Kind::kString || kind == Kind::kCell; }
  bool is_inexact() const { return kind == Kind::kFloat || kind == Kind::kComplex; }

  // Whether the functions below can read it.
  bool is_known() const;

  // "float64".
  std::string name() const;

  // Of a complex number, the real part. `text` is storage for the token.
  Token number(const char* bytes, std::string& text) const;
  std::complex<double> complex(const char* bytes) const;
  std::string show(const char* bytes) const;

  void swap_byte_order(std::span<char> elements) const;
};

}  // namespace assay
