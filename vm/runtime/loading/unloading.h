// Loaders and classes as the collector sees them.
#pragma once

namespace kiln {

void register_with_collector();

}  // namespace kiln
