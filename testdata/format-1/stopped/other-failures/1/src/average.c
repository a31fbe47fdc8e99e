/* The mean, rounded down. */
