package dev.lastro.server.api.traces;

import java.util.Locale;

/** Which cache served a request. */
public enum CacheOutcome {
    MISS,
    /** The query's vector. */
    EMBEDDING,
    /** The ids of a search's passages. */
    RESULTS,
    EXACT,
    SEMANTIC;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
