#!/usr/bin/gawk -f
# Summarise an access log.  With no input it reports on a built-in sample.

BEGIN {
    SLOW_MS = 500
    split("B KB MB GB", UNITS, " ")
    sample[1] = "10.0.0.4 GET /index.html 200 5120 12"
    sample[2] = "10.0.0.9 GET /img/logo.png?v=3 200 48211 31"
    sample[3] = "10.0.0.4 POST /api/orders/1182 500 312 1840"
    sample[4] = "10.0.0.7 GET /api/orders/77 404 98 4"
    sample[5] = "10.0.0.9 GET /reports/q3.pdf 200 7340032 920"
}

/^#/ || NF == 0 { next }

NF != 6 {
    malformed++
    next
}

{ record($0) }

function record(line,    f, route) {
    split(line, f, /[ \t]+/)
    route = normalise(f[3])
    requests++
    hits[route]++
    bytes[route] += f[5]
    clients[f[1]] = 1
    classes[substr(f[4], 1, 1) "xx"]++
    if (f[6] + 0 >= SLOW_MS) {
        slow++
        slow_routes[route] = f[6]
    }
}

# Drop the query string and fold numeric ids, so that routes group.
function normalise(path) {
    sub(/\?.*$/, "", path)
    gsub(/\/[0-9]+/, "/:id", path)
    return tolower(path)
}

function human(n,    u) {
    u = 1
    while (n >= 1024 && u < 4) {
        n /= 1024
        u++
    }
    return sprintf(u == 1 ? "%d %s" : "%.1f %s", n, UNITS[u])
}

function sorted_keys(table, keys,    k, n, i, j, tmp) {
    n = 0
    for (k in table)
        keys[++n] = k
    for (i = 2; i <= n; i++) {
        for (j = i; j > 1 && table[keys[j]] > table[keys[j - 1]]; j--) {
            tmp = keys[j]; keys[j] = keys[j - 1]; keys[j - 1] = tmp
        }
    }
    return n
}

function bar(count, total,    s, width) {
    width = int(20 * count / total + 0.5)
    do {
        s = s "#"
    } while (--width > 0)
    return s
}

function section(title, table, unit,    keys, n, i, value) {
    printf "\n== %s ==\n", title
    n = sorted_keys(table, keys)
    for (i = 1; i <= n && i <= 10; i++) {
        value = table[keys[i]]
        if (unit == "bytes")
            printf "%-24s %10s\n", keys[i], human(value)
        else if (unit == "ms")
            printf "%-24s %7d ms\n", keys[i], value
        else
            printf "%-24s %5d %s\n", keys[i], value, bar(value, requests)
    }
}

END {
    if (NR == 0)
        for (i = 1; i in sample; i++)
            record(sample[i])

    printf "%d requests from %d clients", requests, length(clients)
    print (malformed ? " (" malformed " lines weren't understood)" : "")
    section("Routes", hits)
    section("Traffic", bytes, "bytes")
    section("Status", classes)
    if (slow)
        section("Slow", slow, "ms")
}
