#ifndef PRINTER_H
#define PRINTER_H

#include "queue.h"

typedef struct {
    queue waiting;
    queue finished;
    int sheets;
    int printed;
} printer;

void printer_run(printer *p);
void printer_status(const printer *p);
void printer_close(printer *p);

#endif
