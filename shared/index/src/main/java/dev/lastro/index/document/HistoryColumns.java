package dev.lastro.index.document;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A {@link WriteHistory} as the columns of its document's row. The JSON here is stored, so its names must not change. */
final class HistoryColumns {

    private static final JsonMapper JSON = JsonMapper.shared();

    private record Pending(
            long version,
            Version.Kind kind,
            @JsonProperty("sent_at") long sentAt,
            @Nullable String fingerprint,
            @Nullable List<String> groups,
            @Nullable String error,
            @Nullable Boolean displaced) {

        static Pending of(KnownWrite write) {
            Version version = write.version();
            return new Pending(
                    version.number(),
                    version.kind(),
                    write.sentAt(),
                    write.fingerprint(),
                    write.groups(),
                    write.error(),
                    write.displaced());
        }

        KnownWrite write() {
            return new KnownWrite(
                    new Version(version, kind), sentAt, fingerprint, groups, error, Objects.equals(displaced, true));
        }
    }

    private HistoryColumns() {}

    static WriteHistory read(ResultSet row) throws SQLException {
        KnownWrite applied = applied(row);

        String pending = row.getString("pending_writes");
        return new WriteHistory(
                time(row, "ended_at"),
                new UpsertTimes(
                        time(row, "first_numbered_at"), time(row, "first_clocked_at"), time(row, "last_clocked_at")),
                applied,
                pending == null
                        ? List.of()
                        : Stream.of(JSON.readValue(pending, Pending[].class))
                                .map(Pending::write)
                                .toList());
    }

    static Values values(WriteHistory history) {
        KnownWrite applied = history.applied();
        Optional<KnownWrite> latest = history.latestPending();
        return Values.of("sent_at", applied == null ? null : applied.sentAt())
                .and(applied == null ? null : applied.version())
                .and("fingerprint", applied == null ? null : applied.fingerprint())
                .and("ended_at", timeOrNull(history.endedAt()))
                .and("first_numbered_at", timeOrNull(history.upserts().firstNumbered()))
                .and("first_clocked_at", timeOrNull(history.upserts().firstClocked()))
                .and("last_clocked_at", timeOrNull(history.upserts().lastClocked()))
                .and(
                        "pending_writes",
                        jsonOrNull(history.pending().stream().map(Pending::of).toList()))
                .and("restrictions", jsonOrNull(history.restrictions()))
                .and(
                        "pending_version",
                        latest.map(write -> write.version().number()).orElse(null))
                .and(
                        "pending_kind",
                        latest.map(write -> write.version().kind().name()).orElse(null))
                .and("pending_error", latest.map(KnownWrite::error).orElse(null));
    }

    /** Format 1 kept no time of sending. It reads as 0, so that any delete without a version ends the document. */
    private static @Nullable KnownWrite applied(ResultSet row) throws SQLException {
        Version version = Rows.version(row, "version", "version_kind");
        if (version == null) {
            return null;
        }
        long sentAt = row.getLong("sent_at");
        String fingerprint = row.getString("fingerprint");
        return fingerprint == null
                ? KnownWrite.delete(version, sentAt)
                : KnownWrite.upsert(version, sentAt, fingerprint, Rows.strings(row, "groups"));
    }

    private static long time(ResultSet row, String column) throws SQLException {
        return requireNonNullElse(row.getObject(column, Long.class), WriteHistory.NEVER);
    }

    private static @Nullable Long timeOrNull(long time) {
        return time == WriteHistory.NEVER ? null : time;
    }

    private static @Nullable String jsonOrNull(List<?> items) {
        return items.isEmpty() ? null : JSON.writeValueAsString(items);
    }
}
