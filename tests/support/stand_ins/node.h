#pragma once

// What the stand-in libraries know of their node. A test describes it in the environment:
//   STAND_IN_CARDS   a word for each card, with + between its parts: a100, p100, denied, held, busy, MIG profiles
//   STAND_IN_FAULT   one of the faults that the libraries name

#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

namespace harrier::stand_in {

inline std::vector<std::string> pieces(const std::string& text, char separator) {
  std::vector<std::string> found;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) found.push_back(piece);
  return found;
}

inline std::string setting(const char* name) { return std::getenv(name) == nullptr ? "" : std::getenv(name); }

inline bool has_fault(const char* name) { return setting("STAND_IN_FAULT") == name; }

struct Unit {
  std::string traits;
  int card;
  int slice = -1;
  std::string profile{};
  std::vector<Unit> slices{};

  bool is(const char* trait) const { return traits.find(trait) != std::string::npos; }
  std::string name() const {
    return is("p100") ? "Tesla P100-PCIE-16GB" : "NVIDIA A100-SXM4-40GB" + (slice < 0 ? "" : " MIG " + profile);
  }
  /// Card 1 is GPU-10000000-..., and its slice 2 is MIG-12000000-...
  std::string uuid() const {
    return (slice < 0 ? "GPU-" : "MIG-") + std::to_string(card) + std::to_string(slice < 0 ? 0 : slice) +
           "000000-0000-0000-0000-000000000000";
  }
  int sevenths() const { return slice < 0 ? 8 : profile[0] - '0'; }
  unsigned long long bytes() const { return (sevenths() >= 7 ? 40960ULL : 4864ULL * sevenths()) << 20U; }
};

inline std::vector<Unit>& cards() {
  static std::vector<Unit> all = [] {
    std::vector<Unit> made;
    for (const std::string& word : pieces(setting("STAND_IN_CARDS"), ' ')) {
      Unit card{word, static_cast<int>(made.size())};
      for (const std::string& part : pieces(word, '+')) {
        if (part.find("g.") == std::string::npos) continue;
        card.slices.push_back({word, card.card, static_cast<int>(card.slices.size()), part});
      }
      made.push_back(card);
    }
    return made;
  }();
  return all;
}

}  // namespace harrier::stand_in
