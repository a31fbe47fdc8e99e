#define HOURS 24

typedef struct {
    int agents;
    int on_duty[HOURS];
    int total;
} Coverage;

static void add(Coverage *coverage, int hour, int agents)
{
    coverage->on_duty[hour] += agents;
}

int main(void)
{
    static Coverage days[2];
    for (int offset = 0; offset < 20; offset += 10)
        add(&days[1], (7 - offset) % HOURS, 4);
    return 0;
}
