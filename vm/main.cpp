#include "launcher/launcher.h"

int main(int argc, char** argv) { return kiln::launcher::run({argv + 1, argv + argc}); }
