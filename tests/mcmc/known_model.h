#pragma once

#include <string>

#include "support/harness.h"

namespace harrier::test {

/// A model without data, made of independent parts whose distributions are known, under these operators.
inline std::string known_model(const std::string& operators) {
  return replaced(source_file("tests/data/known.xml"), "<!-- operators -->", operators);
}

}  // namespace harrier::test
