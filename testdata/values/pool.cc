struct Pool {
    int *cells = nullptr;
    int *grow(int size) {
        delete[] cells;
        cells = new int[size];
        return cells;
    }
};

static int peek(const int *cell, int at) { return cell[at]; }

int main() {
    Pool pool;
    int *first = pool.grow(2);
    pool.grow(4);
    return peek(first, 1);
}
