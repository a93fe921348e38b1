#include "diagnostics/explorer/explorer.h"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/text.h"
#include "diagnostics/explorer/listeners.h"
#include "diagnostics/explorer/recording.h"
#include "diagnostics/log_output.h"

namespace kiln::explorer {
namespace {

#include "explorer/page.inc"

struct Output {
  std::string path, program;
  FILE* file;
};
Output* output = nullptr;

std::string page_with(const Json& run) {
  constexpr std::string_view kPlace = "@RUN@";
  std::string page(std::begin(kPage), std::end(kPage));
  return page.replace(page.find(kPlace), kPlace.size(), run.text());
}

}  // namespace

Result<void, std::string> start(const Options& options, const std::string& program) {
  if (!KILN_HAS_GRAPH_LAYOUT) {
    return std::string("this kiln was built without dagre; run 'apt-get install node-dagre-layout' and build it again");
  }
  // Opened now, so that a bad path does not waste the run.
  FILE* file = std::fopen(options.page_path.c_str(), "we");
  if (file == nullptr) return concat("cannot write ", options.page_path, ": ", std::strerror(errno));
  output = new Output{options.page_path, program, file};
  record_classes(options.source_path);
  record_timeline();
  record_compilations();
  record_markings();
  return {};
}

void finish(int exit_code) {
  if (output == nullptr) return;
  sample_heap();
  const std::string page = page_with(Json::object(
      {{"program", output->program}, {"exitCode", exit_code}, {"time", uptime()}, {"recorded", recording()}}));
  const bool is_written = std::fwrite(page.data(), 1, page.size(), output->file) == page.size();
  if (std::fclose(output->file) != 0 || !is_written) diagnostics::report_lost_output(output->path);
}

}  // namespace kiln::explorer
