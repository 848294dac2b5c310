package dev.lastro.models;

import java.util.function.Supplier;

/**
 * The caller's say over each request that a remote model sends for passages: it may delay it, refuse it by throwing, or
 * watch how it ends. It is called on the caller's thread. A model that runs in process asks only for the {@link #owner}.
 */
public interface Admission {
    Admission OPEN = openTo("");

    <T> T admit(int tokens, Supplier<T> request);

    /** Whose passages these are. Owners take turns at a model that runs in process. */
    default String owner() {
        return "";
    }

    /** Sends every request at once. */
    static Admission openTo(String owner) {
        return new Admission() {
            @Override
            public <T> T admit(int tokens, Supplier<T> request) {
                return request.get();
            }

            @Override
            public String owner() {
                return owner;
            }
        };
    }
}
