package dev.lastro.index.receipt;

import dev.lastro.client.model.FileWarning;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A file's warnings in a column, which is null if there are none. */
public final class FileWarnings {

    private FileWarnings() {}

    public static @Nullable String json(List<FileWarning> warnings) {
        return warnings.isEmpty() ? null : JsonMapper.shared().writeValueAsString(warnings);
    }

    public static List<FileWarning> read(ResultSet row) throws SQLException {
        String json = row.getString("warnings");
        return json == null ? List.of() : List.of(JsonMapper.shared().readValue(json, FileWarning[].class));
    }
}
