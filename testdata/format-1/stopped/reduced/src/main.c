
int scores[] = 0;
