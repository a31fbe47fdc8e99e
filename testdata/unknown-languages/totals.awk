# Adds up the second column.
function clamp(n, most) {
    if (n > most)
        return most
    else
        return n
}
/^[(]/ { next }
$2 ~ /[0-9]+/ {
    total += clamp($2, 9)
    count = count + 1
}
END { print total; print count }
