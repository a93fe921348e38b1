// Signals for jdk.internal.misc.Signal. The handler only counts; a Java thread hands each signal to the library.
#pragma once

namespace kiln {
class Thread;
}

namespace kiln::jdk {

// The body of the thread "Signal Dispatcher".
void dispatch_signals(Thread& thread);

// That thread runs `action`, as a safe thread, for each SIGQUIT.
void on_quit_signal(void (*action)());

}  // namespace kiln::jdk
