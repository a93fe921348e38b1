#include "image/image_cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <vector>

#include "base/text.h"
#include "image/image_file.h"

namespace kiln::image {

namespace {

constexpr size_t kMostFiles = 12;
constexpr rlim_t kLargestImage = rlim_t{256} << 20;
constexpr time_t kSecondsBetweenAttempts = 3600;

class File {
 public:
  File(const std::string& path, int options)
      : descriptor_(open(path.c_str(), options | O_CLOEXEC | O_NOFOLLOW, 0600)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(descriptor_); }

  int descriptor() const { return descriptor_; }

  bool is_private() const {
    struct stat status {};
    return fstat(descriptor_, &status) == 0 && status.st_uid == geteuid() &&
           (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  }

 private:
  int descriptor_;
};

bool is_usable(const std::string& path) {
  const File folder(path, O_RDONLY | O_DIRECTORY);
  struct statvfs mount {};
  return folder.is_private() && access(path.c_str(), W_OK) == 0 && fstatvfs(folder.descriptor(), &mount) == 0 &&
         (mount.f_flag & ST_NOEXEC) == 0;
}

// Creates the folder and its parent, but only inside a folder of the user's own or /tmp.
bool make_usable(const std::string& path) {
  const std::filesystem::path parent = std::filesystem::path(path).parent_path();
  if (File(parent.parent_path(), O_RDONLY).is_private()) mkdir(parent.c_str(), 0700);
  return (parent == "/tmp" || File(parent, O_RDONLY).is_private()) && mkdir(path.c_str(), 0700) == 0 && is_usable(path);
}

std::vector<std::string> candidate_folders() {
  std::vector<std::string> folders;
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if (cache != nullptr && cache[0] == '/') {
    folders.push_back(concat(cache, "/kiln"));
  } else if (home != nullptr && home[0] == '/') {
    folders.push_back(concat(home, "/.cache/kiln"));
  }
  folders.push_back(concat("/tmp/kiln-cache-", geteuid()));
  return folders;
}

// Graders often run programs under `ulimit -f`, and a write past that limit ends the process.
bool may_write_image() {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >= kLargestImage;
}

bool succeeds_in_child(FunctionRef<void()> action) {
  const auto inherited = std::signal(SIGCHLD, SIG_DFL);  // an ignored child leaves no status
  const pid_t child = fork();
  if (child == 0) action();
  int status = 1;
  const bool succeeded = child > 0 && waitpid(child, &status, 0) == child && status == 0;
  std::signal(SIGCHLD, inherited);
  return succeeded;
}

}  // namespace

CacheEntry::CacheEntry(std::string folder, std::string key)
    : folder_(std::move(folder)),
      key_(std::move(key)),
      path_(concat(folder_, format("/%016zx.image", std::hash<std::string>{}(key_)))) {}

std::optional<CacheEntry> CacheEntry::find(std::string key) {
  for (std::string& folder : candidate_folders()) {
    if (is_usable(folder) || make_usable(folder)) return CacheEntry(std::move(folder), std::move(key));
  }
  return std::nullopt;
}

bool CacheEntry::map() const {
  const File file(path_, O_RDONLY);
  return file.is_private() && image::map(file.descriptor(), key_);
}

// The draft is both the lock and, if it stays behind with a byte in it, the record of a failed attempt.
bool CacheEntry::build(bool insist, FunctionRef<void(int file)> write) const {
  if (!may_write_image()) return false;
  const std::string draft_path = concat(path_, ".draft");
  const File draft(draft_path, O_RDWR | O_CREAT);
  const int file = draft.descriptor();
  struct stat held {};
  struct stat named {};
  if (flock(file, insist ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 || fstat(file, &held) != 0) return false;
  // The lock's last holder may have renamed this very file.
  if (stat(draft_path.c_str(), &named) != 0 || named.st_ino != held.st_ino) return true;
  if (!insist && held.st_size == 1 && std::time(nullptr) - held.st_mtime < kSecondsBetweenAttempts) return false;
  if (ftruncate(file, 0) != 0) return false;

  if (succeeds_in_child([&] { write(file); }) && fsync(file) == 0 && rename(draft_path.c_str(), path_.c_str()) == 0) {
    remove_old_files();
    return true;
  }
  if (ftruncate(file, 1) != 0) unlink(draft_path.c_str());
  return false;
}

// Images of other builds are never asked for again, so only the newest few files stay.
void CacheEntry::remove_old_files() const {
  std::error_code ignored;
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    const std::filesystem::path kind = entry.path().extension();
    if (kind == ".image" || kind == ".draft") files.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::ranges::sort(files, std::greater{});
  for (size_t index = kMostFiles; index < files.size(); ++index) std::filesystem::remove(files[index].second, ignored);
}

}  // namespace kiln::image
