package dev.lastro.text.figures;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Converts between units of one dimension. */
final class Units {

    /** Its size in the dimension's smallest unit. A month, a year and a gigabyte each have more than one usual size. */
    private record Unit(String dimension, List<Double> sizes) {}

    private static final double DAY = 86_400;

    private static final Map<String, Unit> UNITS = Map.ofEntries(
            unit("second", "time", 1),
            unit("minute", "time", 60),
            unit("hour", "time", 3_600),
            unit("day", "time", DAY),
            unit("week", "time", 7 * DAY),
            unit("month", "time", 30 * DAY),
            unit("year", "time", 365 * DAY, 360 * DAY, 364 * DAY),
            unit("kb", "data", 1e3, 0x1p10),
            unit("mb", "data", 1e6, 0x1p20),
            unit("gb", "data", 1e9, 0x1p30),
            unit("tb", "data", 1e12, 0x1p40),
            unit("cm", "length", 1),
            unit("inch", "length", 2.54),
            unit("foot", "length", 30.48),
            unit("metre", "length", 100),
            unit("km", "length", 100_000),
            unit("mile", "length", 160_934.4),
            unit("gram", "mass", 1),
            unit("pound", "mass", 453.592),
            unit("kg", "mass", 1_000));

    private Units() {}

    /** The figure's value in the other unit, by each usual size of the two; none if it does not convert. */
    static DoubleStream convert(Figure figure, String unit) {
        if (figure.unit().equals(unit)) {
            return figure.number().stream();
        }
        Unit from = UNITS.get(figure.unit());
        Unit to = UNITS.get(unit);
        if (from == null || to == null || !from.dimension().equals(to.dimension())) {
            return DoubleStream.empty();
        }
        return figure.number().stream()
                .flatMap(number -> from.sizes().stream()
                        .flatMapToDouble(size -> to.sizes().stream().mapToDouble(other -> number * size / other)));
    }

    private static Map.Entry<String, Unit> unit(String name, String dimension, double... sizes) {
        return Map.entry(name, new Unit(dimension, Arrays.stream(sizes).boxed().toList()));
    }
}
