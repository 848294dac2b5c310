package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a search ranks passages. */
public enum SearchMode {
    /** By meaning and by words together. The default. */
    HYBRID,
    /** By meaning alone. */
    VECTOR,
    /** By words alone. It needs no model. */
    KEYWORD;

    /** As the API writes it. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
