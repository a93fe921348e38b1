// Most programs have one busy thread, and a locked instruction costs twenty plain ones. So a thread may be *alone*:
// then no other is Running, and its locks, atomic updates and volatile stores are plain loads and stores.
//
// A thread becomes alone at a safepoint where all others wait or are in native code. That is a guess: one that wakes
// must stop the world and end it, before it runs. New guesses come only after compilations, and at safepoints that a
// running thread needs anyway, so threads that hand work to and fro pay no safepoint for each turn.
#pragma once

#include "runtime/threads/thread.h"

namespace kiln {

// No other thread may be Running. Null makes none alone.
void set_lone_thread(Thread* thread);

// For a safe thread that is about to run.
void end_solitude();

// With the world stopped.
void choose_lone_thread();

// Stops the world for that, if it looks worth it.
void offer_solitude();

}  // namespace kiln
