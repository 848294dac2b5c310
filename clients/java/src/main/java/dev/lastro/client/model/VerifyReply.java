package dev.lastro.client.model;

import java.util.List;

/** The verdict on an answer, which is supported if each of its claims is. */
public record VerifyReply(boolean supported, List<Claim> claims, Usage usage, String traceId) {}
