import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Charges for a car park, with a receipt that shows each stay as a bar. */
public class Parking {
    enum Vehicle {
        BIKE(50), CAR(220), VAN(340);

        final int centsPerHour;

        Vehicle(int centsPerHour) {
            this.centsPerHour = centsPerHour;
        }
    }

    record Time(int hour, int minute) {
        static Time parse(String text) {
            String[] parts = text.split(":");
            return new Time(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
        }

        int until(Time later) {
            return (later.hour - hour) * 60 + later.minute - minute;
        }
    }

    record Ticket(String plate, Vehicle vehicle, Time in) {}

    record Charge(String plate, int hours, int cents) {}

    interface Tariff {
        Charge price(Ticket ticket, int minutes);
    }

    static class HourlyTariff implements Tariff {
        private static final int DAILY_CAP = 1800;

        @Override
        public Charge price(Ticket ticket, int minutes) {
            int hours = Math.floorDiv(minutes + 59, 60);
            int cents = Math.min(DAILY_CAP, hours * ticket.vehicle().centsPerHour);
            return new Charge(ticket.plate(), hours, cents);
        }
    }

    private final Map<String, Ticket> inside = new LinkedHashMap<>();
    private final List<Charge> charges = new ArrayList<>();
    private final Tariff tariff;

    Parking(Tariff tariff) {
        this.tariff = tariff;
    }

    void enter(String plate, Vehicle vehicle, String at) {
        inside.put(plate, new Ticket(plate, vehicle, Time.parse(at)));
    }

    void leave(String plate, String at) {
        Ticket ticket = inside.remove(plate);
        if (ticket == null) {
            System.out.println("no ticket for " + plate);
            return;
        }
        charges.add(tariff.price(ticket, ticket.in().until(Time.parse(at))));
    }

    String receipt() {
        StringBuilder out = new StringBuilder();
        int total = 0;
        for (Charge charge : charges) {
            out.append(charge.plate()).append(' ').append("=".repeat(charge.hours())).append('\n');
            total += charge.cents();
        }
        return out.append("total ").append(total).append(", still inside ").append(inside.keySet()).toString();
    }

    public static void main(String[] args) {
        Parking park = new Parking(new HourlyTariff());
        park.enter("KL-204", Vehicle.CAR, "08:15");
        park.enter("BX-771", Vehicle.VAN, "09:40");
        park.leave("KL-204", "12:05");
        park.enter("MM-018", Vehicle.CAR, "22:30");
        park.leave("ZZ-999", "23:00");
        park.leave("MM-018", "01:45");
        System.out.println(park.receipt());
    }
}
