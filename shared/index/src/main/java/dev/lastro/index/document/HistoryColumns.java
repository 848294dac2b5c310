package dev.lastro.index.document;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lastro.index.database.Rows;
import dev.lastro.protocol.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;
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

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    private record Row(
            long key,
            int settingsRevision,
            @Nullable List<String> groups,
            @Nullable Long version,
            Version.@Nullable Kind versionKind,
            @Nullable Long sentAt,
            @Nullable String fingerprint,
            @Nullable Long endedAt,
            @Nullable Long firstNumberedAt,
            @Nullable Long firstClockedAt,
            @Nullable Long lastClockedAt,
            @Nullable List<Pending> pendingWrites,
            @Nullable List<List<String>> restrictions,
            @Nullable Long pendingVersion,
            Version.@Nullable Kind pendingKind,
            @Nullable String pendingError) {

        static Row of(StoredState state) {
            WriteHistory history = state.history();
            KnownWrite applied = history.applied();
            KnownWrite latest = history.latestPending().orElse(null);
            return new Row(
                    state.rowKey(),
                    state.settingsRevision(),
                    state.groups(),
                    applied == null ? null : applied.version().number(),
                    applied == null ? null : applied.version().kind(),
                    applied == null ? null : applied.sentAt(),
                    state.fingerprint(),
                    timeOrNull(history.endedAt()),
                    timeOrNull(history.upserts().firstNumbered()),
                    timeOrNull(history.upserts().firstClocked()),
                    timeOrNull(history.upserts().lastClocked()),
                    nullIfEmpty(history.pending().stream().map(Pending::of).toList()),
                    nullIfEmpty(history.restrictions()),
                    latest == null ? null : latest.version().number(),
                    latest == null ? null : latest.version().kind(),
                    latest == null ? null : latest.error());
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

    /** The documents' rows as far as a new history changes them, for {@code jsonb_populate_recordset}. */
    static String json(Collection<StoredState> states) {
        return JSON.writeValueAsString(states.stream().map(Row::of).toList());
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

    private static <T> @Nullable List<T> nullIfEmpty(List<T> items) {
        return items.isEmpty() ? null : items;
    }
}
