package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/**
 * A claim of a streamed answer, sent once it is verified.
 *
 * @param index its place among the claims, from 0. One that has come before is replaced, and so are all after it
 * @param markdown the answer from the end of the claim before it to its own end
 */
public record ClaimEvent(
        int index, String markdown, @JsonUnwrapped Claim claim) {}
