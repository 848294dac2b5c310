package dev.lastro.index.collection;

import dev.lastro.protocol.Metadata;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The redaction that a stored document has yet to undergo. A stricter setting reaches documents in the background, and
 * only while their model is up, so until then whatever reads a document for a caller applies it on the way out.
 */
public final class PendingRedaction {

    /** A column for a statement over documents {@code d} that binds {@code :generation}. Null if nothing is pending. */
    public static final String COLUMN = """
            (select jsonb_build_object('kinds', c.redacted_kinds, 'exempt', c.exempt_fields,
                                       'allowed', c.allowed_values, 'strict', c.strict_redaction)
             from collections c
             where c.id = d.collection_id and c.settings_revision <> d.settings_revision
               and (exists (select from debts where generation_id = :generation and document_key = d.key)
                    or exists (select from sweeps where generation_id = :generation and after_key < d.key))
            ) as pending_redaction
            """;

    private static final PendingRedaction NONE = new PendingRedaction(null);

    private final @Nullable Redaction redaction;

    private PendingRedaction(@Nullable Redaction redaction) {
        this.redaction = redaction;
    }

    public static PendingRedaction of(ResultSet row) throws SQLException {
        String column = row.getString("pending_redaction");
        if (column == null) {
            return NONE;
        }
        JsonNode settings = JsonMapper.shared().readTree(column);
        return new PendingRedaction(Redaction.of(
                strings(settings.get("kinds")),
                strings(settings.get("exempt")),
                strings(settings.get("allowed")),
                settings.get("strict").asBoolean()));
    }

    private static String[] strings(JsonNode array) {
        return JsonMapper.shared().treeToValue(array, String[].class);
    }

    public String text(String stored) {
        return redaction == null ? stored : redaction.apply(stored);
    }

    public @Nullable String optionalText(@Nullable String stored) {
        return stored == null ? null : text(stored);
    }

    public String metadata(String json) {
        return redaction == null
                ? json
                : redaction.apply(Metadata.parse(json), redaction.newRedactor()).json();
    }
}
