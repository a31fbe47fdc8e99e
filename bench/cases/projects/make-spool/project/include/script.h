#ifndef SCRIPT_H
#define SCRIPT_H

#include "printer.h"

/* Returns 0, or -1 if the line is no command. */
int script_line(printer *p, const char *line);

#endif
