package dev.lastro.text.extraction.document;

import java.util.List;
import java.util.stream.Collectors;

/** A part of a document as its reader sees it. Texts are plain, and never blank. */
public sealed interface Block {

    /** Its words, without its structure. */
    String text();

    /** The level is from 1 to 6. */
    record Heading(int level, String text) implements Block {}

    /** It has the line breaks that its author made. */
    record Paragraph(String text) implements Block {}

    /** The depth counts from 0, and the marker is {@link #BULLET} or a number as it is printed. */
    record ListItem(int depth, String marker, String body) implements Block {

        public static final String BULLET = "-";

        @Override
        public String text() {
            return marker + " " + body;
        }
    }

    record Code(String text) implements Block {}

    /** The rows are equally long, the first is the header, and a spanning cell stands in each place that it covers. */
    record Table(List<List<String>> rows) implements Block {

        @Override
        public String text() {
            return rows.stream()
                    .map(row -> row.stream().filter(cell -> !cell.isEmpty()).collect(Collectors.joining(", ")))
                    .collect(Collectors.joining("; "));
        }
    }

    /** Markdown or plain text that is kept as it was written. */
    record Verbatim(String text) implements Block {}

    record PageBreak() implements Block {

        @Override
        public String text() {
            return "";
        }
    }
}
