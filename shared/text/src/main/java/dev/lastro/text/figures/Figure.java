package dev.lastro.text.figures;

import java.util.OptionalDouble;
import java.util.regex.Pattern;

/**
 * A number, a month or a date, in one spelling.
 *
 * @param unit empty where the text gives none that is known
 */
public record Figure(String value, String unit) {
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

    static Figure plain(String value) {
        return new Figure(value, "");
    }

    /** Empty for a month, a date or a version. */
    OptionalDouble number() {
        return NUMBER.matcher(value).matches() ? OptionalDouble.of(Double.parseDouble(value)) : OptionalDouble.empty();
    }

    /** 24 hours do not back 24 months, but a 24 in a table may be either. */
    boolean backs(Figure claimed) {
        return value.equals(claimed.value) && (unit.isEmpty() || claimed.unit.isEmpty() || unit.equals(claimed.unit));
    }
}
