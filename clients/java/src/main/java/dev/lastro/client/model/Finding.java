package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one check found.
 *
 * @param remedy how to mend it, or how to have it checked; null if it is in order
 */
public record Finding(
        String check,
        Severity status,
        String detail,
        @Nullable String remedy) {

    /** How grave it is. */
    public enum Severity {
        OK,
        WARNING,
        FAILED,
        NOT_CHECKED,
        @JsonEnumDefaultValue
        UNKNOWN;

        /** As the API writes it. */
        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Finding ok(String check, String detail) {
        return new Finding(check, Severity.OK, detail, null);
    }

    public static Finding warning(String check, String detail, String remedy) {
        return new Finding(check, Severity.WARNING, detail, remedy);
    }

    public static Finding failed(String check, String detail, String remedy) {
        return new Finding(check, Severity.FAILED, detail, remedy);
    }

    public static Finding notChecked(String check, String detail, String remedy) {
        return new Finding(check, Severity.NOT_CHECKED, detail, remedy);
    }
}
