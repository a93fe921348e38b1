// Finds the source files of classes, and records their text.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "model/class.h"

namespace kiln::explorer {

class Sources {
 public:
  explicit Sources(std::string_view source_path);

  // `origin` is where the class came from (ClassLoaded::source). Each file is recorded once.
  void record_for(const Class& klass, std::string_view origin);

 private:
  std::vector<std::string> folders_;
  std::mutex mutex_;
  std::unordered_set<std::string> sought_;
};

}  // namespace kiln::explorer
