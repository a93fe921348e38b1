#pragma once

namespace kiln {

// Even a program with one thread has the library's service threads beside it, which load classes and run counted code.
// Under -XX:+Repeatable, whoever has started or woken one calls this, and waits until all other threads are asleep
// again. Their work then falls at the same point of each run. A thread that stays busy is not waited for long.
void let_others_finish();

}  // namespace kiln
