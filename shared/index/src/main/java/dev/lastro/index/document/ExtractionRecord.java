package dev.lastro.index.document;

import dev.lastro.client.model.FileWarning;
import dev.lastro.index.receipt.FileWarnings;
import dev.lastro.text.extraction.Extractor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * How a document's text was got.
 *
 * @param revision of the extractor; 0 if it left scanned pages that it may read another time
 * @param warnings redacted
 */
public record ExtractionRecord(int revision, List<FileWarning> warnings) {

    static ExtractionRecord read(ResultSet row) throws SQLException {
        return new ExtractionRecord(row.getInt("extractor"), FileWarnings.read(row));
    }

    boolean isOutdated() {
        return revision < Extractor.REVISION;
    }
}
