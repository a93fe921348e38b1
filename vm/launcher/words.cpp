#include "launcher/words.h"

#include <algorithm>
#include <utility>

#include "launcher/files.h"

namespace kiln::launcher {
namespace {

constexpr std::string_view kSpace = " \t\f\r\n";
constexpr std::string_view kLineEnd = "\r\n";

bool is_one_of(std::string_view letters, char letter) { return letters.find(letter) != std::string_view::npos; }

void skip_to(std::string_view& text, size_t position) { text.remove_prefix(std::min(position, text.size())); }

char take(std::string_view& text) {
  const char letter = text.front();
  text.remove_prefix(1);
  return letter;
}

char unescape(char letter) {
  const size_t index = std::string_view("nrtf").find(letter);
  return index == std::string_view::npos ? letter : "\n\r\t\f"[index];
}

// Reads up to the closing quote, for which the end of the line also stands.
void read_quoted(std::string_view& text, char quote, std::string& word) {
  while (!text.empty() && !is_one_of(kLineEnd, text.front())) {
    const char letter = take(text);
    if (letter == quote) return;
    if (letter != '\\' || text.empty()) {
      word += letter;
    } else if (is_one_of(kLineEnd, text.front())) {
      skip_to(text, text.find_first_not_of(kSpace));
    } else {
      word += unescape(take(text));
    }
  }
}

// No value if a comment cuts the word short.
std::optional<std::string> read_word(std::string_view& text) {
  std::string word;
  while (!text.empty() && !is_one_of(kSpace, text.front())) {
    const char letter = take(text);
    if (letter == '#') {
      skip_to(text, text.find_first_of(kLineEnd));
      return std::nullopt;
    }
    if (is_one_of("'\"", letter)) {
      read_quoted(text, letter, word);
    } else {
      word += letter;
    }
  }
  return word;
}

bool skip_space(std::string_view& text) {
  skip_to(text, text.find_first_not_of(kSpace));
  return !text.empty();
}

}  // namespace

std::vector<std::string> split_argument_file(std::string_view text) {
  std::vector<std::string> words;
  while (skip_space(text)) {
    if (std::optional<std::string> word = read_word(text)) words.push_back(std::move(*word));
  }
  return words;
}

std::optional<std::vector<std::string>> split_variable(std::string_view text) {
  std::vector<std::string> words;
  while (skip_space(text)) {
    std::string& word = words.emplace_back();
    while (!text.empty() && !is_one_of(kSpace, text.front())) {
      const char letter = take(text);
      if (!is_one_of("'\"", letter)) {
        word += letter;
        continue;
      }
      const size_t end = text.find(letter);
      if (end == std::string_view::npos) return std::nullopt;
      word += text.substr(0, end);
      skip_to(text, end + 1);
    }
  }
  return words;
}

WordStream::WordStream(std::vector<std::string> words)
    : words_(std::move_iterator(words.begin()), std::move_iterator(words.end())) {}

Launch<std::optional<std::string>> WordStream::next() {
  while (!words_.empty()) {
    std::string word = std::move(words_.front());
    words_.pop_front();
    if (words_from_file_ > 0) {
      --words_from_file_;
      return word;
    }
    if (!expands_files_ || !word.starts_with('@') || word.size() == 1) return word;
    word.erase(0, 1);
    if (word.starts_with('@')) return word;

    const std::optional<std::string> text = read_file(word);
    if (!text) return LaunchError{concat("Error: could not open `", word, "'")};
    if (text->size() > kMostFileBytes) {
      return LaunchError{concat("Error: argument file `", word, "' is larger than ", kMostFileBytes / kMB, " MB")};
    }
    const std::vector<std::string> inserted = split_argument_file(*text);
    words_.insert(words_.begin(), inserted.begin(), inserted.end());
    words_from_file_ = inserted.size();
  }
  return std::nullopt;
}

}  // namespace kiln::launcher
