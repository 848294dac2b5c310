package dev.lastro.client.model;

import org.jspecify.annotations.Nullable;

/** The generation that searches are to read. {@code force} skips the quality gate, and nothing else. */
public record AliasRequest(
        @Nullable Integer generation, @Nullable Boolean force) {}
