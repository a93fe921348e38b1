#include "launcher/spelling.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "base/text.h"
#include "launcher/files.h"

namespace kiln::launcher {
namespace {

// Levenshtein's distance, blind to case.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column < row.size(); ++column) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[column - 1]));
      const size_t cost = std::min({diagonal + (same ? 0 : 1), row[column] + 1, row[column - 1] + 1});
      diagonal = std::exchange(row[column], cost);
    }
  }
  return row.back();
}

}  // namespace

std::string suggest_spelling(std::string_view typed, const std::vector<std::string>& candidates) {
  const size_t tolerated = typed.size() / 3;
  size_t best_distance = tolerated + 2;
  const std::string* best = nullptr;
  for (const std::string& candidate : candidates) {
    size_t distance = edit_distance(typed, candidate);
    // An abbreviation is a worse match than any slip.
    const bool abbreviates = typed.size() > 1 && candidate.starts_with(typed);
    if (distance > tolerated) distance = abbreviates ? tolerated + 1 : best_distance;
    if (distance < best_distance) {
      best_distance = distance;
      best = &candidate;
    }
  }
  return best == nullptr ? "" : concat("did you mean ", *best, '?');
}

std::string suggest_file(const std::string& path) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  std::vector<std::string> neighbours = names_in_folder(folder.empty() ? "." : folder);
  for (std::string& name : neighbours) name.insert(0, folder);
  return suggest_spelling(path, neighbours);
}

}  // namespace kiln::launcher
