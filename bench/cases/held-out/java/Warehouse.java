import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Keeps stock in lots, and fills orders from the lots that expire first. */
class Warehouse {
    private static final int REORDER_DAYS = 14;

    enum Zone {
        AMBIENT(20), CHILLED(4), FROZEN(-18);

        final int celsius;

        Zone(int celsius) {
            this.celsius = celsius;
        }
    }

    record Product(String sku, String name, Zone zone, BigDecimal price) {
        Product {
            if (price.signum() < 0) throw new IllegalArgumentException("negative price for " + sku);
        }
    }

    static final class Lot implements Comparable<Lot> {
        final Product product;
        final LocalDate expires;
        int units;

        Lot(Product product, LocalDate expires, int units) {
            this.product = Objects.requireNonNull(product);
            this.expires = expires;
            this.units = units;
        }

        @Override
        public int compareTo(Lot other) {
            return expires.compareTo(other.expires);
        }
    }

    static class OutOfStock extends Exception {
        OutOfStock(String sku, int missing) {
            super(String.format("%s: %d short", sku, missing));
        }
    }

    interface Listener<E> {
        void on(E event);

        default Listener<E> when(Predicate<? super E> condition) {
            return event -> {
                if (condition.test(event)) on(event);
            };
        }
    }

    record Movement(String sku, int units, LocalDate day) {}

    private final Map<String, Product> catalogue = new TreeMap<>();
    private final Map<String, PriorityQueue<Lot>> lots = new HashMap<>();
    private final List<Listener<? super Movement>> listeners = new ArrayList<>();
    private final Deque<Movement> movements = new ArrayDeque<>();

    void load(Reader source) throws IOException {
        try (BufferedReader lines = new BufferedReader(source)) {
            for (String line; (line = lines.readLine()) != null; ) {
                if (line.isBlank() || line.charAt(0) == '#') continue;
                String[] fields = line.split("\\s*;\\s*");
                Zone zone = switch (fields[2].toLowerCase(Locale.ROOT)) {
                    case "frozen", "f" -> Zone.FROZEN;
                    case "chilled", "c" -> Zone.CHILLED;
                    default -> Zone.AMBIENT;
                };
                catalogue.put(fields[0], new Product(fields[0], fields[1], zone, new BigDecimal(fields[3])));
            }
        }
    }

    void receive(String sku, int units, LocalDate today, int shelfDays) {
        Lot lot = new Lot(catalogue.get(sku), today.plusDays(shelfDays), units);
        lots.computeIfAbsent(sku, key -> new PriorityQueue<>()).add(lot);
        announce(new Movement(sku, units, today));
    }

    int available(String sku) {
        return lots.getOrDefault(sku, new PriorityQueue<>()).stream().mapToInt(lot -> lot.units).sum();
    }

    BigDecimal pick(String sku, int units, LocalDate today) throws OutOfStock {
        int missing = units - available(sku);
        if (missing > 0) throw new OutOfStock(sku, missing);
        PriorityQueue<Lot> queue = lots.get(sku);
        for (int left = units; left > 0; ) {
            Lot first = queue.element();
            int taken = Math.min(left, first.units);
            first.units -= taken;
            left -= taken;
            if (first.units == 0) queue.remove();
        }
        announce(new Movement(sku, -units, today));
        return catalogue.get(sku).price().multiply(BigDecimal.valueOf(units));
    }

    private synchronized void announce(Movement movement) {
        movements.addLast(movement);
        for (Listener<? super Movement> listener : listeners) {
            listener.on(movement);
        }
    }

    private static <T, K extends Comparable<K>> SortedMap<K, List<T>> group(
            Collection<? extends T> items, Function<? super T, K> key) {
        SortedMap<K, List<T>> groups = new TreeMap<>();
        for (T item : items) {
            groups.computeIfAbsent(key.apply(item), unused -> new ArrayList<>()).add(item);
        }
        return groups;
    }

    List<String> toReorder(LocalDate today) {
        Map<String, Integer> sold = movements.stream()
                .filter(m -> m.units() < 0 && m.day().isAfter(today.minusDays(REORDER_DAYS)))
                .collect(Collectors.toMap(Movement::sku, m -> -m.units(), Integer::sum));
        return sold.entrySet().stream()
                .filter(entry -> available(entry.getKey()) < entry.getValue())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    String report() {
        StringBuilder text = new StringBuilder("""
                Stock by zone
                =============
                """);
        SortedMap<Zone, List<Product>> zones = group(catalogue.values(), Product::zone);
        zones.forEach((zone, products) -> {
            text.append(zone).append(" (").append(zone.celsius).append(" C)\n");
            List<Number> counts = new ArrayList<>();
            for (Product product : products) {
                counts.add(available(product.sku()));
                text.append('\t').append(product.name()).append('\n');
            }
            if (!counts.isEmpty()) {
                text.append("\tlargest: ").append(largest(counts)).append('\n');
            }
        });
        return text.toString();
    }

    private static <T extends Comparable<T>> T largest(List<T> values) {
        T best = values.get(0);
        for (T value : values) {
            best = value.compareTo(best) > 0 ? value : best;
        }
        return best;
    }
}
