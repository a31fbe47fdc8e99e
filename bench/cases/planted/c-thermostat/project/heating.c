/* Replays a day of thermostat readings, and reports on comfort and on the gas that was burnt. */
#include <stdio.h>

#define HOURS 24
#define SUMMER_TIME 1

struct reading {
    int utc_hour;
    int tenths; /* of a degree */
    int humidity;
};

struct boiler {
    int burning;
    int starts;
    int hours_on;
};

static const struct reading readings[] = {
    {4, 162, 58},  {6, 171, 57},  {8, 198, 52},  {11, 207, 48},
    {14, 213, 45}, {17, 194, 50}, {20, 209, 53}, {23, 181, 61},
};
#define COUNT (int)(sizeof readings / sizeof *readings)

static int targets[HOURS];

static void set_period(int from, int to, int tenths)
{
    for (int hour = from; hour < to; hour++)
        targets[hour] = tenths;
}

static int local_hour(int utc_hour)
{
    int hour = utc_hour + SUMMER_TIME;
    if (hour > 24)
        hour -= 24;
    return hour;
}

/* Half a degree either way keeps the boiler from switching all the time. */
static void control(struct boiler *boiler, const struct reading *now)
{
    int target = targets[local_hour(now->utc_hour)];
    if (!boiler->burning && now->tenths < target - 5) {
        boiler->burning = 1;
        boiler->starts++;
    } else if (boiler->burning && now->tenths > target + 5) {
        boiler->burning = 0;
    }
    if (boiler->burning)
        boiler->hours_on += 3;
}

static void print_range(void)
{
    int low = readings[0].tenths, high = low, sum = 0;
    for (int i = 0; i < COUNT; i++) {
        int tenths = readings[i].tenths;
        if (tenths < low)
            low = tenths;
        if (tenths > high)
            high = tenths;
        sum += tenths;
    }
    printf("from %.1f to %.1f, mean %.1f\n", low / 10.0, high / 10.0, sum / 10.0 / COUNT);
}

/* A rough dew point, which is good enough above 50% humidity. */
static double dew_point(const struct reading *r)
{
    return r->tenths / 10.0 - (100 - r->humidity) / 5.0;
}

static void print_damp(double window_temperature)
{
    for (int i = 0; i < COUNT; i++) {
        if (dew_point(&readings[i]) > window_temperature)
            printf("the windows mist up at %02d:00 UTC\n", readings[i].utc_hour);
    }
}

static void print_bill(const struct boiler *boiler)
{
    const double kilowatts = 11.5, pence_per_kwh = 6.9, pence_per_start = 1.2;
    double pence = boiler->hours_on * kilowatts * pence_per_kwh + boiler->starts * pence_per_start;
    printf("%d starts, %d hours, %.2f pounds\n", boiler->starts, boiler->hours_on, pence / 100);
}

int main(void)
{
    struct boiler boiler = {0};
    set_period(0, 6, 160);
    set_period(6, 22, 205);
    set_period(22, 24, 170);

    print_range();
    print_damp(10.0);
    for (int i = 0; i < COUNT; i++)
        control(&boiler, &readings[i]);
    print_bill(&boiler);
    return 0;
}
