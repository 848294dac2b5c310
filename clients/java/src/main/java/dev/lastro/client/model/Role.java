package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a key may do. */
public enum Role {
    /** Searches, asks, and reads passages and states. */
    READ,
    /** Writes and deletes documents, and reads states and receipts. */
    WRITE,
    /** Looks at everything that an admin does, and changes nothing. */
    OBSERVE,
    ADMIN;

    public static Optional<Role> named(String label) {
        return Arrays.stream(values())
                .filter(role -> role.label().equals(label))
                .findFirst();
    }

    /** As the API writes it. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
