package dev.lastro.client.model;

import java.math.BigDecimal;

/** What one request took from models. Input and output are those of the chat, verifying and reranking models. */
public record Usage(
        long embeddingTokens,
        long inputTokens,
        long outputTokens,
        BigDecimal cost,
        long savedTokens,
        BigDecimal savedCost) {}
