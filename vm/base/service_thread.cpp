#include "base/service_thread.h"

#include <pthread.h>

#include <thread>

#include "base/start_failure.h"
#include "base/text.h"

namespace kiln {

std::error_code start_service_thread(const char* name, void (*body)()) {
  try {
    std::thread([=] {
      pthread_setname_np(pthread_self(), name);
      body();
    }).detach();
  } catch (const std::system_error& refusal) {
    return refusal.code();
  }
  return {};
}

void require_service_thread(std::string_view option, const char* name, void (*body)()) {
  if (const std::error_code refusal = start_service_thread(name, body))
    fail_to_start(concat("Could not start a thread for ", option, ": ", refusal.message()));
}

}  // namespace kiln
