package dev.lastro.client.model;

import java.util.List;

/** The first event of a streamed answer. Its fields are those of the {@link AnswerReply} to come. */
public record EvidenceEvent(
        List<AnswerReply.Source> evidence, String searchedFor, List<String> degraded, String traceId) {}
