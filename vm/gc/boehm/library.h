// The headers of the Boehm-Demers-Weiser collector, set up for Kiln: it may use threads, but leaves ours alone.
#pragma once

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc/gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
