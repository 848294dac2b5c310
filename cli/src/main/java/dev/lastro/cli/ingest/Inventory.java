package dev.lastro.cli.ingest;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The ids that each input was found to hold. A watch keeps it between rounds, to read only what has changed. */
final class Inventory {

    /** What one input holds. If it is not whole, it may hold ids that could not be read. */
    static final class Entry {
        final Set<String> ids = new HashSet<>();
        boolean whole = true;

        /** Whether it is of a format that can hold records, and was not read for them. */
        boolean passedOver;

        /** Whether reading it failed, which can pass without the file changing, so that each round tries it again. */
        boolean unreadable;
    }

    private final Map<Input, Entry> entries = new HashMap<>();

    void put(Input input, Entry entry) {
        entries.put(input, entry);
    }

    /** Takes over what was known of an input that has not changed since, if anything was. */
    boolean inherit(Input input, Inventory earlier) {
        Entry known = earlier.entries.get(input);
        if (known == null || known.unreadable) {
            return false;
        }
        entries.put(input, known);
        return true;
    }

    Set<String> ids() {
        return entries.values().stream().flatMap(entry -> entry.ids.stream()).collect(Collectors.toSet());
    }

    Optional<Path> anyNotWhole() {
        return any(entry -> !entry.whole);
    }

    Optional<Path> anyPassedOver() {
        return any(entry -> entry.passedOver);
    }

    private Optional<Path> any(Predicate<Entry> test) {
        return entries.entrySet().stream()
                .filter(entry -> test.test(entry.getValue()))
                .map(entry -> entry.getKey().path())
                .sorted()
                .findFirst();
    }
}
