package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * A refusal, as an RFC 9457 problem document.
 *
 * @param code stable, unlike {@code detail}
 * @param traceId finds the request in the API's log
 * @param gate only with the code {@code quality_gate}
 */
public record Problem(
        String type,
        String title,
        int status,
        String code,
        String detail,
        @JsonProperty("trace_id") String traceId,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable GateVerdict gate) {}
