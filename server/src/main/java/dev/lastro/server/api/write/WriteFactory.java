package dev.lastro.server.api.write;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.document.StoredState;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Submission;
import dev.lastro.protocol.Version;
import dev.lastro.protocol.VersionClock;
import dev.lastro.protocol.Write;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns one request's submissions into writes, in order, given what the index knew of their documents. */
final class WriteFactory {

    private final Caller caller;
    private final Map<DocumentKey, StoredState> stored;
    private final VersionClock clock;
    private final Limits limits;
    private final Map<DocumentKey, Long> lastSent = new HashMap<>();

    WriteFactory(Caller caller, Map<DocumentKey, StoredState> stored, VersionClock clock, Limits limits) {
        this.caller = caller;
        this.stored = stored;
        this.clock = clock;
        this.limits = limits;
    }

    /** Throws an {@link ApiException} or an {@link InvalidWriteException} for a write that must be refused. */
    Write draft(DocumentKey key, Submission submission) {
        StoredState state = stored.get(key);
        List<String> writerGroups = caller.grant().groups();
        long now = sentAt(key, state);
        if (state != null && !state.openTo(writerGroups, now)) {
            throw ApiException.forbidden("The document is restricted to groups that this key does not have");
        }
        Version version = requireNonNullElse(submission.version(), Version.clock(now));
        Write write = new Write(key, version, withinGroups(submission.change()), now, UUID.randomUUID(), writerGroups);
        limits.check(write);
        return write;
    }

    /** After whatever the document knows of, or a sender with a faster clock would leave this write stale. */
    private long sentAt(DocumentKey key, @Nullable StoredState state) {
        long last =
                lastSent.getOrDefault(key, state == null ? 0 : state.history().lastSentAt());
        long time = Math.clamp(last + 1, clock.next(), Version.MAX);
        lastSent.put(key, time);
        return time;
    }

    private Change withinGroups(Change change) {
        if (change instanceof Change.Upsert upsert) {
            Content content = upsert.content();
            return new Change.Upsert(content.withGroups(caller.groups(content.groups())), upsert.deliverBy());
        }
        return change;
    }
}
