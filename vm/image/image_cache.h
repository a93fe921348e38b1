// Where start-up images are kept: in $XDG_CACHE_HOME/kiln, or ~/.cache/kiln, or else a folder of the user's own in
// /tmp. An image holds code that Kiln runs, so neither the folder nor the file is used if another user could have
// written it.
#pragma once

#include <optional>
#include <string>

#include "base/function_ref.h"

namespace kiln::image {

class CacheEntry {
 public:
  // Nothing if there is no folder to use.
  static std::optional<CacheEntry> find(std::string key);

  bool map() const;

  // Makes the image in a child process, which calls `write` with the file and ends with status 0 if all went well.
  // Readers see either no image or a whole one. Unless `insist`, it gives up at once if another process is at it, or if
  // an attempt has failed of late.
  bool build(bool insist, FunctionRef<void(int file)> write) const;

  const std::string& key() const { return key_; }
  const std::string& path() const { return path_; }

 private:
  CacheEntry(std::string folder, std::string key);
  void remove_old_files() const;

  std::string folder_, key_, path_;
};

}  // namespace kiln::image
