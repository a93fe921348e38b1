#include "diagnostics/explorer/recording.h"

#include <mutex>

#include "base/address_space.h"

namespace kiln::explorer {
namespace {

struct Contents {
  std::string_view key;
  size_t room;
  std::vector<Json> items;
  size_t left_out = 0;
};

std::mutex lists_mutex;

std::vector<Contents>& lists() {
#define KILN_DESCRIBE_LIST(name, key, limit) {key, (limit)*kMB},
  static auto& all = *new std::vector<Contents>{KILN_RECORDED_LISTS(KILN_DESCRIBE_LIST)};
#undef KILN_DESCRIBE_LIST
  return all;
}

}  // namespace

void record(List list, Json value) {
  const std::lock_guard guard(lists_mutex);
  Contents& contents = lists()[static_cast<size_t>(list)];
  if (contents.left_out != 0 || value.text().size() > contents.room) {
    ++contents.left_out;
  } else {
    contents.room -= value.text().size();
    contents.items.push_back(std::move(value));
  }
}

bool pass_over_if_full(List list) {
  const std::lock_guard guard(lists_mutex);
  Contents& contents = lists()[static_cast<size_t>(list)];
  if (contents.left_out != 0) ++contents.left_out;
  return contents.left_out != 0;
}

Json recording() {
  const std::lock_guard guard(lists_mutex);
  std::vector<Json::Member> members;
  for (const Contents& contents : lists()) {
    members.emplace_back(contents.key, Json::object({{"items", contents.items}, {"leftOut", contents.left_out}}));
  }
  return Json::object(members);
}

}  // namespace kiln::explorer
