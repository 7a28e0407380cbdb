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

  // The size of one float of a complex element. Any other element is a single part.
  size_t part_width() const { return kind == Kind::kComplex ? width / 2 : width; }

  // 11, 24 or 53 for a float or a complex number, and otherwise 0.
  int significand_bits() const;

  // Whether the kind and the width make a type that the functions below can read.
  bool is_known() const;

  // The name of the type, such as "float64".
  std::string name() const;

  // The element as a token; of a complex number, its real part. `text` is storage for the token.
  Token number(const char* bytes, std::string& text) const;
  std::complex<double> complex(const char* bytes) const;
  std::string show(const char* bytes) const;

  void swap_byte_order(std::span<char> elements) const;
};

}  // namespace assay
