#include <cstdio>

#include "sched/scheduler.hpp"

namespace {

bool led_on = false;
unsigned samples = 0;

void blink(sched::Tick) { led_on = !led_on; }
void sample(sched::Tick) { ++samples; }

}  // namespace

int main() {
    sched::Trace trace;
    sched::Scheduler scheduler(trace);

    scheduler.add({"blink", blink, 0, 250, sched::Priority::Low});
    scheduler.add({"sample", sample, 0, 100, sched::Priority::High});
    scheduler.run_until(1000);

    trace.print();
    std::printf("%u samples, LED %s\n", samples, led_on ? "on" : "off");
    return 0;
}
