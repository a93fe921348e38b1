#include "image/image_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/check.h"
#include "base/image_memory.h"
#include "base/symbol.h"
#include "runtime/code/code_cache.h"
#include "runtime/memory/heap.h"
#include "runtime/threads/thread_list.h"
#include "x64/stub_generator.h"

// The linker defines these for the section.
extern "C" char __start_kiln_saved[], __stop_kiln_saved[];  // NOLINT(bugprone-reserved-identifier)

namespace kiln::image {

namespace {

// Each segment costs a system call to map, so a run of zero pages splits one only if it is this long.
constexpr size_t kLongGap = 512 * kKB;

// One fault on a file maps all cached pages of an aligned span of this size: Linux's `fault_around_bytes`.
constexpr size_t kFaultSpan = 64 * kKB;

struct Segment {
  AddressRange range;
  size_t offset = 0;
};

struct Header {
  size_t file_size = 0;
  size_t key_size = 0;
  size_t segment_count = 0;
  std::array<Segment, 64> segments{};
};

std::span<char> saved_globals() { return {__start_kiln_saved, __stop_kiln_saved}; }

Access access_of(AddressRange range) {
  return kStubArea.contains(range.begin) || kCodeArea.contains(range.begin) ? Access::Code : Access::Data;
}

bool is_zero_page(uintptr_t page) {
  const std::span words(pointer_to<const uint64_t>(page), kPageSize / sizeof(uint64_t));
  return std::ranges::all_of(words, [](uint64_t word) { return word == 0; });
}

void add_segments(Header& header, AddressRange area) {
  Segment* open = nullptr;
  for (uintptr_t page = area.begin; page < area.end; page += kPageSize) {
    if (is_zero_page(page)) continue;
    if (open == nullptr || page - open->range.end >= kLongGap) {
      KILN_CHECK(header.segment_count < header.segments.size());
      header.file_size += (page - header.file_size) % kFaultSpan;  // so that spans of the file and of memory coincide
      open = &(header.segments[header.segment_count++] = {{page, page}, header.file_size});
    }
    header.file_size += page + kPageSize - std::exchange(open->range.end, page + kPageSize);
  }
}

AddressRange used_code() {
  AddressRange used{kCodeArea.begin, kCodeArea.begin};
  code_cache().for_each_method([&](const CompiledMethod& code) { used.end = code.range.end; });
  return used;
}

// The page cache keeps each write in one folio. One of a span is cheapest to map; a larger one may be mapped whole.
bool write_at(int file, size_t offset, const void* bytes, size_t count) {
  for (size_t done = 0; done < count;) {
    const size_t size = std::min(kFaultSpan - (offset + done) % kFaultSpan, count - done);
    const ssize_t written =
        pwrite(file, static_cast<const char*>(bytes) + done, size, static_cast<off_t>(offset + done));
    if (written <= 0) return false;
    done += written;
  }
  return true;
}

bool read_at(int file, size_t offset, void* bytes, size_t count) {
  return pread(file, bytes, count, static_cast<off_t>(offset)) == static_cast<ssize_t>(count);
}

}  // namespace

bool save(int file, std::string_view key) {
  // Waiting threads are not saved, so no lock stays inflated for them.
  ThreadList::for_each([](Thread& thread) {
    if (thread.awaited_lock != nullptr) thread.awaited_lock->lock = 0;
  });
  const std::vector<AddressRange> heap = seal_heap();
  make_all_symbols_permanent();

  const size_t globals_at = sizeof(Header) + key.size();
  Header header{.file_size = align_up(globals_at + saved_globals().size(), kPageSize), .key_size = key.size()};
  for (const AddressRange area : {used_metadata(), {kStubArea.begin, x64::next_stub_address()}, used_code()})
    add_segments(header, area);
  for (const AddressRange area : heap) add_segments(header, area);

  const auto write_segment = [&](const Segment& segment) {
    return write_at(file, segment.offset, pointer_to<void>(segment.range.begin), segment.range.size());
  };
  return write_at(file, 0, &header, sizeof header) && write_at(file, sizeof header, key.data(), key.size()) &&
         write_at(file, globals_at, saved_globals().data(), saved_globals().size()) &&
         std::ranges::all_of(std::span(header.segments).first(header.segment_count), write_segment);
}

bool map(int file, std::string_view key) {
  Header header;
  struct stat status {};
  std::string saved_key(key.size(), '\0');
  if (!read_at(file, 0, &header, sizeof header) || fstat(file, &status) != 0 ||
      header.file_size != static_cast<size_t>(status.st_size) || header.key_size != key.size() ||
      header.segment_count > header.segments.size() || !read_at(file, sizeof header, saved_key.data(), key.size()) ||
      saved_key != key) {
    return false;
  }
  KILN_CHECK(used_metadata().size() == 0);
  KILN_CHECK(read_at(file, sizeof header + key.size(), saved_globals().data(), saved_globals().size()));
  for (const Segment& segment : std::span(header.segments).first(header.segment_count)) {
    map_from_image(segment.range, access_of(segment.range), file, segment.offset);
  }
  reserve(kMetadataArea, Access::Data, "class metadata");
  return true;
}

}  // namespace kiln::image
