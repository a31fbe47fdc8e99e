#define NAME21 6
