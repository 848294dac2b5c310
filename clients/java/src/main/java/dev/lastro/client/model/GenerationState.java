package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a generation is in its life. */
public enum GenerationState {
    BUILDING,
    /** Built, and waiting for a switch. */
    READY,
    /** The one that searches read. */
    ACTIVE,
    /** Active before the last switch, and kept current for a rollback. */
    PREVIOUS,
    @JsonEnumDefaultValue
    UNKNOWN;

    /** As the API writes it. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
