package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the installation is doing.
 *
 * @param summary the gravest of the warnings, or that there are none
 * @param dependencies {@code up} or {@code down}, by name
 * @param workers null, as {@code deadLetters} is, until the API has read PostgreSQL
 * @param advice what would make search better, though nothing is wrong
 */
public record StatusReply(
        String summary,
        Map<String, String> dependencies,
        Map<String, LaneStatus> lanes,
        @JsonSetter(nulls = Nulls.SET) @Nullable List<WorkerStatus> workers,
        List<BreakerStatus> breakers,
        @Nullable Long deadLetters,
        List<String> warnings,
        List<String> advice) {
    /**
     * A running worker.
     *
     * @param limits by lane, how much of its {@code concurrency} slow start admits now
     */
    public record WorkerStatus(
            String id,
            Instant startedAt,
            Instant seenAt,
            Map<String, Integer> limits,
            Map<String, Integer> concurrency,
            List<GateStatus> gates) {}

    /**
     * How much work a worker lets through to one model, or to PostgreSQL while that refuses writes.
     *
     * @param reason why work that needs it is waiting; null if none is
     */
    public record GateStatus(
            String dependency,
            boolean open,
            int limit,
            @Nullable String reason) {}

    /**
     * A circuit breaker.
     *
     * @param process a worker's id, or {@code api} for the process that is answering
     */
    public record BreakerStatus(String process, String dependency, String state) {}
}
