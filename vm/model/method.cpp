#include "model/method.h"

#include <algorithm>

#include "base/check.h"
#include "base/text.h"
#include "classfile/descriptor.h"
#include "model/class.h"

namespace kiln {

CallSite& Method::call_site(Bci bci) const {
  const auto site = std::ranges::lower_bound(call_sites, bci, {}, &CallSite::bci);
  KILN_CHECK(site != call_sites.end() && site->bci == bci);
  return *site;
}

std::string Method::short_name() const { return concat(holder->java_name(), "::", name); }

std::string Method::signature() const {
  std::string text = source_signature(holder->name.view(), name.view(), descriptor.view());
  const std::string holder_name = holder->java_name();  // differs from the dotted name if the class is hidden
  return text.replace(text.find(dotted(holder->name.view()) + '.'), holder_name.size(), holder_name);
}

}  // namespace kiln
