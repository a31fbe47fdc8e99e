import java.util.*;
public class Rows {
    static class Row {
        final String cell;
        Row(String cell) { this.cell = cell; }
        int value(int scale) {
            int sum = 0;
            sum += scale;
            return Integer.parseInt(cell.trim()) * sum;
        }
    }
    public static void main(String[] args) {
        List<Row> rows = new ArrayList<>();
        for (String cell : "4, 1x".split(",")) rows.add(new Row(cell));
        rows.forEach(row -> System.out.println(row.value(2)));
    }
}
