package dev.lastro.index.answer;

import dev.lastro.client.model.ClaimEvent;
import dev.lastro.index.cost.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a chat model made of some evidence, once it has passed every check.
 *
 * @param answer null if the model said that the evidence has none
 * @param cited places in {@code evidence}, counted from 1
 * @param evidence the passages' hashes, in the order in which they were numbered
 * @param tokens what it took, and so what each reuse saves
 */
public record GeneratedAnswer(
        @Nullable String answer,
        List<ClaimEvent> claims,
        List<Integer> cited,
        List<String> evidence,
        List<Tokens> tokens) {}
