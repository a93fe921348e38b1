#include "runtime/loading/class_containers.h"

#include <sys/stat.h>
#include <zip.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <mutex>

#include "base/check.h"
#include "base/text.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/shared_library.h"

namespace kiln {

namespace {

// The JDK's lib/modules, through the JDK's own reader.
class Image {
 public:
  explicit Image(const std::string& java_home) : library_(java_home + "/lib/libjimage.so") {
    const std::string path = java_home + "/lib/modules";
    int32_t error = 0;
    image_ = library_.function<void*(const char*, int32_t*)>("JIMAGE_Open")(path.c_str(), &error);
    if (image_ == nullptr) fatal(concat("cannot read the JDK's classes in ", path));
  }

  FileContents read(const char* module, const std::string& path) const {
    int64_t size = 0;
    const int64_t location = find_(image_, module, "17", path.c_str(), &size);
    if (location == 0) return std::nullopt;
    std::vector<uint8_t> bytes(size);
    copy_(image_, location, bytes.data(), size);
    return bytes;
  }

 private:
  using Find = int64_t(void* image, const char* module, const char* version, const char* path, int64_t* size);
  using Copy = int64_t(void* image, int64_t location, uint8_t* buffer, int64_t size);

  SharedLibrary library_;
  Find* find_ = library_.function<Find>("JIMAGE_FindResource");
  Copy* copy_ = library_.function<Copy>("JIMAGE_GetResource");
  void* image_ = nullptr;
};

// `read` fills a buffer, and returns how many bytes it got.
FileContents read_within_limit(uint64_t size, const auto& read) {
  std::vector<uint8_t> bytes(std::min<uint64_t>(size, kMaxClassFileBytes + 1));
  bytes.resize(std::max<int64_t>(read(bytes.data(), bytes.size()), 0));
  return bytes;
}

FileContents read_file(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (file == nullptr) return std::nullopt;
  FileContents contents = read_within_limit(
      status.st_size, [&](uint8_t* buffer, size_t size) { return std::fread(buffer, 1, size, file); });
  std::fclose(file);
  return contents;
}

#define KILN_LIBZIP(name) library_.function<decltype(name)>(#name)

// The jars that have been opened. libzip lets one thread at a time use an archive.
class Jars {
 public:
  FileContents read(const std::string& jar, const std::string& path) {
    const std::lock_guard guard(lock_);
    const auto [entry, is_new] = archives_.try_emplace(jar);
    if (is_new) entry->second = KILN_LIBZIP(zip_open)(jar.c_str(), ZIP_RDONLY, nullptr);
    zip_t* archive = entry->second;
    zip_stat_t status;
    if (archive == nullptr || KILN_LIBZIP(zip_stat)(archive, path.c_str(), 0, &status) != 0) return std::nullopt;
    zip_file_t* file = KILN_LIBZIP(zip_fopen_index)(archive, status.index, 0);
    if (file == nullptr) return std::nullopt;
    FileContents contents = read_within_limit(
        status.size, [&](uint8_t* buffer, size_t size) { return KILN_LIBZIP(zip_fread)(file, buffer, size); });
    KILN_LIBZIP(zip_fclose)(file);
    return contents;
  }

 private:
  SharedLibrary library_{"libzip.so.4"};
  std::mutex lock_;
  std::map<std::string, zip_t*> archives_;
};

#undef KILN_LIBZIP

}  // namespace

FileContents read_from_image(const std::string& java_home, const char* module, const std::string& path) {
  static const Image image(java_home);
  return image.read(module, path);
}

FileContents read_from_container(const std::string& container, const std::string& path) {
  struct stat status {};
  if (stat(container.c_str(), &status) != 0) return std::nullopt;
  if (S_ISDIR(status.st_mode)) return read_file(concat(container, "/", path));
  static Jars& jars = *new Jars;
  return jars.read(container, path);
}

}  // namespace kiln
