package dev.lastro.client.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An answer to be checked. Its marks, such as [1], count the passages from 1; with none, it is held against them all. */
public record VerifyRequest(
        @Nullable String question,
        @Nullable List<String> passages,
        @Nullable String answer) {}
