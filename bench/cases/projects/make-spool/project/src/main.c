#include <stdio.h>

#include "script.h"

int main(void)
{
    printer office = {0};
    char line[128];

    for (int n = 1; fgets(line, sizeof line, stdin); n++) {
        if (script_line(&office, line) != 0) {
            fprintf(stderr, "line %d: no such command\n", n);
            return 1;
        }
    }
    printf("%d pages today\n", office.printed);
    printer_close(&office);
    return 0;
}
